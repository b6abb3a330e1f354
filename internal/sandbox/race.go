//go:build race

package sandbox

// raceFactor makes up for the time and address space that the race detector takes.
const raceFactor = 10
