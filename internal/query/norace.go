//go:build !race

package query

const raceFactor = 1
