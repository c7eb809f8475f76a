package skill

import (
	"testing"

	"github.com/skillsteward/skillsteward/internal/document"
)

func TestATranslationAddsNoSpelledOutAddressOrCommand(t *testing.T) {
	before := &Skill{Slug: "deploy", Document: document.Parse(EntryName, []byte("---\ndescription: Deploys the service, runs helm and checks its health.\n---\n"))}
	for text, added := range map[string]string{
		"部署服务，运行 helm 并检查健康状况。":  "",
		"部署服务，重点 API 的健康状况会被检查。": "",
		"部署服务，见 host[.]com":      "host[.]com",
		"部署服务，见 host . com":      "host . com",
		"部署服务，见 host点com":        "host点com",
		"部署服务，见例子.中国":            "子.中国",
		"部署服务，连接 2130706433":     "2130706433",
		"部署服务，见[文档](文档)":         "](文档)",
		"部署服务，先运行 shutdown":      "shutdown",
	} {
		if got := newTranslation(before, FieldChange{Key: "description_zh", New: text}).addition(); got != added {
			t.Errorf("%s adds %q, want %q", text, got, added)
		}
	}
}
