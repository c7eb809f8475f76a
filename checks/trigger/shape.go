package trigger

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// The keys that say plainly whether a skill should be picked.
const (
	shouldKey     = "should_trigger"
	shouldNotKey  = "should_not_trigger"
	activationKey = "expect_activation"
	pickKey       = "expected_skill"
)

// read takes a list of cases, an object that holds such lists, or lists of tasks under the name of each skill.
func (f *file) read(root *document.Field) {
	name := cmp.Or(root.Get("skill_path").String(), root.Get("skill_name").String(), root.Get("skill").String())
	isKnown := f.readTaskLists(root, name)
	for _, entry := range root.Get("skills").Entries() {
		isKnown = f.readTaskLists(entry, entry.Key) || isKnown
	}
	for _, list := range append([]*document.Field{root}, root.Entries()...) {
		if list.Kind == document.List && (list == root || slices.ContainsFunc(list.Children, isCase)) {
			isKnown = true
			for _, item := range list.Children {
				f.readItem(item, name)
			}
		}
	}
	if f.strict && !isKnown {
		f.fault(f.doc.LineSpan(f.doc.LineAt(root.At.Start)), lang.T("the file is not a list of cases", "文件不是用例的列表"))
	}
}

func (f *file) readTaskLists(parent *document.Field, name string) (found bool) {
	for _, key := range []string{shouldKey, shouldNotKey} {
		list := parent.Get(key)
		if list == nil || list.Kind != document.List {
			continue
		}
		found = true
		for _, item := range list.Children {
			if task := cmp.Or(taskOf(item), item); f.isTask(task) {
				f.add(saved{task: task.String(), at: task.At, expected: key == shouldKey, skill: name})
			}
		}
	}
	return found
}

func taskOf(item *document.Field) *document.Field {
	return cmp.Or(item.Get("query"), item.Get("prompt"), item.Get("question"))
}

func verdictOf(item *document.Field) *document.Field {
	return cmp.Or(item.Get(shouldKey), item.Get(activationKey))
}

func isCase(item *document.Field) bool {
	return taskOf(item) != nil && (verdictOf(item) != nil || item.Get(pickKey) != nil)
}

func (f *file) readItem(item *document.Field, name string) {
	task, verdict, pick := taskOf(item), verdictOf(item), item.Get(pickKey)
	switch {
	case !f.strict && !isCase(item):
	case task == nil:
		f.fault(item.At, lang.T("this case has no `query`", "这个用例没有 `query`"))
	case !f.isTask(task):
	case verdict != nil && verdict.Kind != document.Bool:
		f.fault(verdict.At, lang.T("`%s` must be true or false, without quotes", "`%s` 必须是不带引号的 true 或 false", verdict.Key))
	case verdict != nil:
		t := saved{task: task.String(), at: task.At, expected: verdict.IsTrue(), skill: cmp.Or(item.Get("skill").String(), name)}
		if t.expected {
			t.pick = pick.String()
		}
		f.add(t)
	case pick == nil:
		f.fault(item.At, lang.T("this case has no `should_trigger`", "这个用例没有 `should_trigger`"))
	case pick.Kind == document.String || pick.Kind == document.Null:
		f.add(saved{task: task.String(), at: task.At, skill: name, pick: pick.String(), wantsNone: pick.String() == ""})
	}
}

// isTask records a fault if the value is no text. Other tools test with an empty prompt, which says nothing here.
func (f *file) isTask(value *document.Field) bool {
	if value.Kind == document.String && value.String() != "" {
		return true
	}
	if f.strict {
		f.fault(value.At, lang.T("a task must be text, and not empty", "任务必须是非空的文本"))
	}
	return false
}

// add keeps the start of a long task, which is where the request is.
func (f *file) add(t saved) {
	if utf8.RuneCountInString(t.task) > suggest.LongestTask {
		t.task = string([]rune(t.task)[:suggest.LongestTask])
	}
	f.tasks = append(f.tasks, t)
}
