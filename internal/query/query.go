// Package query has what a jq query can give, as plain values. It runs nothing and imports nothing of the module.
package query

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
)

// MaxLength is the size of the longest query, in bytes. A longer one is Invalid.
const MaxLength = 16 << 10

// ErrInventory is the cause of an error that no retry will cure: the inventory
// is not JSON, or is far larger than any that an API server stores.
var ErrInventory = errors.New("the inventory cannot be read")

// Input is what queries run on. Inventory is their `.` and Host their $host, both as JSON, and null where empty.
type Input struct {
	Inventory, Host []byte
	Language        Language
}

// Engine runs queries. Its errors are never a query's fault: try again, and draw no conclusion from them.
type Engine interface {
	// Run gives the results of the first few queries on an input: at least one, and all unless they are slow.
	Run(ctx context.Context, input Input, queries []string) ([]Result, error)
	// Compile gives nil for a query that compiles.
	Compile(ctx context.Context, language Language, text string) (*Problem, error)
}

// Type is the type of a jq value.
type Type uint8

// The types of jq values.
const (
	Null Type = iota
	Boolean
	Number
	String
	Array
	Object
)

var typeNames = []string{"null", "boolean", "number", "string", "array", "object"}

// TypeNamed gives the type that jq has this name for.
func TypeNamed(name string) Type { return Type(slices.Index(typeNames, name)) }

// String gives jq's name for the type.
func (t Type) String() string { return typeNames[t] }

// Failure says why a query gave no usable value.
type Failure uint8

// The ways in which a query can fail.
const (
	None       Failure = iota
	Invalid            // it does not parse or compile
	Failed             // an error, a halt, no value or several values
	OverBudget         // it takes too many steps, too much time or too much memory
)

// Result is the one value that a query gave, or its failure.
type Result struct {
	Type Type
	// Text is a boolean's name, a number in plain decimal or a string as it
	// is. It is empty for the other types.
	Text    string
	Failure Failure
	// Cause is one short, printable line, the same from run to run.
	Cause string
	Slip  Slip
}

// Slip is a common way for a query to fail, which has a usual cure.
type Slip uint8

// The slips. The zero Slip is any other failure, or none.
const (
	NoValue Slip = iota + 1
	SeveralValues
	NullList  // it iterates over null
	NullValue // it uses null in some other way
)

// Problem is what is wrong at one place in a query, such as the reason why it does not compile.
type Problem struct {
	Message string
	Offset  int // in bytes, from the start of the query
}

// Output is all that a query gave, up to its end or its failure.
type Output struct {
	Values  []json.RawMessage
	Failure Failure
	Cause   string
}
