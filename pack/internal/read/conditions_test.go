package read_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTemplateConditions(t *testing.T) {
	for body, want := range map[string][]string{
		"Port {% if page.tls %}443{% else %}80{% endif %} is used.":                                          {"P Port 443 is used."},
		"{% unless page.tls %}\nPlain.\n{% if x %}A{% else %}B{% endif %}\n{% endunless %}\nOn.":             {"P On."},
		"{% if page.os == 'mac' %}\nBrew.\n{% elsif page.os != 'win' %}\nApt.\n{% else %}\nNo.\n{% endif %}": {"P Apt."},
		"| a | b |\n|-|-|\n{% if page.tls %}\n| c | d |\n{% endif %}\n| e | f |":                             {"L <a> c", "C [c] <b> d", "L <a> e", "C [e] <b> f"},
		"{% if cloud %}\nIt is 5.\n{% else %}\nIt is 9.\n{% endif %}\nOn.":                                   {"L If cloud", "P [If cloud] It is 5.", "L Otherwise", "P [Otherwise] It is 9.", "P On."},
		"It is {% if cloud %}5{% else %}9{% endif %} now.":                                                   {"P It is …5…9 now."},
		"Write {% unless page.tls %} to hide text.":                                                          {"P Write … to hide text."},
	} {
		assert.Equal(t, want, outline(mustRead(t, "a.md", "---\ntls: true\nos: linux\n---\n"+body)), body)
	}
}
