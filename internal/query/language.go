package query

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/itchyny/gojq"
)

// Language is what a query may use.
type Language uint8

// Extended is jq with $host and incidr. Plain has neither, like assisted-service.
const (
	Extended Language = iota
	Plain
)

// The extensions.
const (
	HostVariable = "$host"
	InCIDR       = "incidr"
)

var withInCIDR = gojq.WithFunction(InCIDR, 1, 1, inCIDR)

// Options compile a query of the language. Code that is Extended has to be run with the value of $host.
func (l Language) Options() []gojq.CompilerOption {
	if l == Plain {
		return nil
	}
	return []gojq.CompilerOption{gojq.WithVariables([]string{HostVariable}), withInCIDR}
}

// ReadsHost reports whether a query reads $host, and not merely a variable of its own by that name. It compiles the
// query in this process, so it is not for a tenant's.
func ReadsHost(text string) (reads bool) {
	if !strings.Contains(text, HostVariable) || len(text) > MaxLength {
		return false
	}
	defer func() { _ = recover() }() // The sandbox takes a panic for a query that does not compile.
	parsed, err := gojq.Parse(text)
	if err == nil {
		_, err = gojq.Compile(parsed, withInCIDR)
	}
	return err != nil && err.Error() == "variable not defined: "+HostVariable
}

// inCIDR takes an address with or without the length of its own prefix, since sources report both.
func inCIDR(input any, args []any) any {
	cidr, _ := args[0].(string)
	network, err := netip.ParsePrefix(cidr)
	if err != nil {
		return fmt.Errorf(`%s needs a subnet such as "10.1.0.0/16", but got %s`, InCIDR, gojq.Preview(args[0]))
	}
	text, _ := input.(string)
	text, _, _ = strings.Cut(text, "/")
	address, err := netip.ParseAddr(text)
	if err != nil {
		return fmt.Errorf(`%s needs one IP address as its input, but got %s: write any($host.addresses[]?; %[1]s(...))`, InCIDR, gojq.Preview(input))
	}
	return network.Contains(address.Unmap().WithZone(""))
}
