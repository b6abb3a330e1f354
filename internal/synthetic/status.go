package synthetic

import (
	"slices"
	"strings"
)

// status returns the report as assisted-service copies it to an Agent's .status.inventory.
func (i Inventory) status() any { return respell(plain(i)) }

var (
	notInStatus = []string{"tpm_version", "secure_boot_state", "physical_bytes_method", "removable", "holders", "type"}
	toCamelCase = camelCaser()
)

func camelCaser() *strings.Replacer {
	pairs := []string{"_id", "ID", "ipv", "ipV"}
	for letter := 'a'; letter <= 'z'; letter++ {
		pairs = append(pairs, "_"+string(letter), strings.ToUpper(string(letter)))
	}
	return strings.NewReplacer(pairs...)
}

func respell(value any) any {
	switch value := value.(type) {
	case object:
		fields := object{}
		for name, field := range value {
			if !slices.Contains(notInStatus, name) {
				fields[toCamelCase.Replace(name)] = respell(field)
			}
		}
		return fields
	case []any:
		for i := range value {
			value[i] = respell(value[i])
		}
	}
	return value
}
