package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/jsondoc"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const eventsSample = `{"Stop": [{"hooks": [{"type": "command", "command": "…"}]}]}`

// hookShape finds the hooks of one file that Claude Code drops because of how they are written.
type hookShape struct {
	*manifestPass
	doc *document.Document
}

// isHookEvent goes by the capital, since new events keep coming. Other hosts' events and comments have none.
func isHookEvent(v *jsondoc.Value) bool {
	return v.Key != "" && 'A' <= v.Key[0] && v.Key[0] <= 'Z' && (v.Kind() == jsondoc.Array || v.Kind() == jsondoc.Object)
}

// checkFile takes a file of hooks, which has its events under "hooks".
func (h hookShape) checkFile(root *jsondoc.Value) {
	switch events := root.Get("hooks"); {
	case events.Kind() == jsondoc.Object:
		h.checkEvents(events)
	case events != nil:
		h.drop(events, lang.T("`hooks` is not an object of events", "`hooks` 不是以事件为键的对象"), eventsSample)
	case root.Kind() != jsondoc.Object || slices.ContainsFunc(root.Members(), isHookEvent):
		h.drop(root, lang.T("the events are not under a `hooks` key", "事件没有写在 `hooks` 键之下"), `{"hooks": `+eventsSample+`}`)
	}
}

// checkInline takes the "hooks" of a manifest or entry: events, a path, or a list of either.
func (h hookShape) checkInline(v *jsondoc.Value) {
	for _, events := range append([]*jsondoc.Value{v}, v.Items()...) {
		h.checkEvents(events)
	}
}

func (h hookShape) checkEvents(events *jsondoc.Value) {
	if inner := events.Get("hooks"); slices.ContainsFunc(inner.Members(), isHookEvent) {
		h.drop(inner, lang.T("the events are under a second `hooks` key", "事件多套了一层 `hooks` 键"), `"hooks": `+eventsSample)
	}
	for _, event := range events.Members() {
		if !isHookEvent(event) {
			continue
		}
		if event.Kind() != jsondoc.Array {
			h.drop(event, lang.T("an event's value is not an array", "事件的值不是数组"), eventsSample)
		}
		for _, group := range event.Items() {
			if group.Get("hooks").Kind() != jsondoc.Array {
				h.drop(group, lang.T("an event's entry has no `hooks` array", "事件的条目没有 `hooks` 数组"), eventsSample)
			}
			for _, hook := range group.Get("hooks").Items() {
				if kind := hook.Get("type").String(); kind == "" {
					h.drop(hook, lang.T("a hook has no `type`", "钩子没有 `type`"), eventsSample)
				} else if kind == "command" && hook.Get("command").Kind() != jsondoc.String {
					h.drop(hook, lang.T("a hook's `command` is missing or is not a string", "钩子的 `command` 缺失或不是字符串"), eventsSample)
				}
			}
		}
	}
}

func (h hookShape) drop(v *jsondoc.Value, reason lang.Text, sample string) {
	subject := reason.In(lang.English)
	h.Report(nil, engine.Draft{
		In: h.doc, At: opening(v), Subject: subject, Origin: h.doc.Path + " " + subject,
		Message: lang.T("%s, so Claude Code does not run what is written here", "%s，Claude Code 不会运行这里写的内容", reason),
		Help:    lang.T("follow the form %s", "请按 %s 的形式书写", plain.Code(sample)),
	})
}
