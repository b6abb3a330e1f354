package hardware

import (
	"slices"
	"strings"
	"unicode"
)

// placeholders are what firmware and its readers write for a string that nobody filled in, as bare gives them.
var placeholders = []string{
	"", "unknown", "none", "null", "na", "empty", "invalid", "undefined", "default", "defaultstring", "standard", "tbd", "oem",
	"notspecified", "unspecified", "notapplicable", "notavailable", "notpresent", "notdefined", "notprovided", "notset", "notsettable",
	"systemmanufacturer", "systemmanufacter", "systemvendor", "systemproductname", "systemname", "systemversion", "systemserialnumber",
	"manufacturer", "product", "productname", "serial", "serialnumber", "chassisserialnumber", "baseboardserialnumber",
	"oemmanufacturer", "type1productconfigid", "allseries", "superserver", "sys1234567890", "noserial",
}

// bare is a string's letters and digits, in lower case.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func isPlaceholder(text string) bool {
	text = bare(text)
	return slices.Contains(placeholders, text) || hasPrefix(text, "tobefilled", "tobeset", "123456789", "0123456789") ||
		strings.Trim(text, "0") == "" || strings.Trim(text, "x") == ""
}

// filledIn is a firmware string without its padding, or null for a placeholder.
func filledIn(text string) *string {
	if isPlaceholder(text) {
		return nil
	}
	return new(strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }))
}

// serial is null also for a number that many machines or drives share: a run of one character, or part of a count.
func serial(text string) *string {
	const counting = "0123456789"
	digits := bare(text)
	if len(digits) >= 4 && (strings.Trim(digits, digits[:1]) == "" || strings.Contains(counting, digits)) {
		return nil
	}
	return filledIn(text)
}

// ownName is null for the names that a host has when nothing gave it one.
func ownName(hostname string) *string {
	hostname = strings.TrimSpace(hostname)
	first, _, _ := strings.Cut(strings.ToLower(hostname), ".")
	if slices.Contains([]string{"localhost", "localhost4", "localhost6", "(none)"}, first) {
		return nil
	}
	return known(hostname)
}
