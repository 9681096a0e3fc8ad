package evidence

import (
	"strings"
	"testing"
)

func TestTheNamesOfAccessFields(t *testing.T) {
	for want, names := range map[bool]string{
		true: "port from_port destination_port_ranges Protocol cidr_blocks source_address_prefix prefix_list_ids start_ip_address " +
			"end_ip Principal members allow Action role role_definition_name",
		false: "name_prefix bucket_prefix prefix s3_key_prefix ip ip_start support ports2 role_arn allowed",
	} {
		for name := range strings.FieldsSeq(names) {
			if isAccess(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
