package hardware_test

import (
	"fmt"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

var _ = DescribeTable("a recipe that passes on a host's own text", func(recipe string, report object, want string) {
	var rule struct {
		Spec struct{ Query, ValueQuery string }
	}
	Expect(yaml.Unmarshal(must(os.ReadFile("../../config/samples/"+recipe+".yaml")), &rule)).To(Succeed())
	value := fmt.Sprintf(". as $host | if (%s) then (%s) else null end", rule.Spec.Query, rule.Spec.ValueQuery)
	Expect(jq(value, describe(report).JSON())).To(MatchJSON(want))
},
	Entry("gives no vendor that no label can hold", "vendor", object{"system_vendor": object{"manufacturer": "浪潮"}}, `null`),
	Entry("gives a vendor that a label can hold in part", "vendor", object{"system_vendor": object{"manufacturer": "浪潮 X"}}, `"浪潮 X"`),
	Entry("gives no model that no label can hold", "model", object{"system_vendor": object{"product_name": "服务器"}}, `null`),
	Entry("gives no card's model that no label can hold", "accelerator-model",
		object{"gpus": []object{{"vendor_id": "10de", "device_id": "7fff", "name": "显卡"}}}, `null`),
	Entry("gives the known maker among cards of others", "accelerator",
		object{"gpus": []object{{"vendor_id": "19e5", "device_id": "d802"}, {"vendor_id": "1da3", "device_id": "1020"}}}, `"intel"`),
)
