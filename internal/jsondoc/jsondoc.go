// Package jsondoc parses JSON with positions, and edits it in the style that it is written in.
package jsondoc

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// MaxValues is the most values in one file. document.MaxFileBytes and document.MaxNesting apply too.
const MaxValues = 200_000

// Kind is the type of a value.
type Kind int

// The kinds. Absent is that of a nil value.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// Value is a JSON value and its place in a document's Text. Its methods accept nil.
type Value struct {
	// Key and KeyAt are set for a member of an object.
	Key   string
	KeyAt document.Span
	// At includes quotes and brackets.
	At document.Span
	// Text is a string's content, or a number or literal as written.
	Text     string
	Children []*Value

	kind Kind
}

// Kind is the value's type.
func (v *Value) Kind() Kind {
	if v == nil {
		return Absent
	}
	return v.kind
}

// Get returns an object's member, or nil. Of two with one key the last wins, as in JavaScript.
func (v *Value) Get(key string) *Value {
	for _, member := range slices.Backward(v.Members()) {
		if member.Key == key {
			return member
		}
	}
	return nil
}

// Members are those of an object, in order.
func (v *Value) Members() []*Value {
	if v.Kind() != Object {
		return nil
	}
	return v.Children
}

// Items are those of an array.
func (v *Value) Items() []*Value {
	if v.Kind() != Array {
		return nil
	}
	return v.Children
}

// Strings is the value itself if it is a string, or the strings in an array.
func (v *Value) Strings() []*Value {
	if v.Kind() == String {
		return []*Value{v}
	}
	return slices.DeleteFunc(slices.Clone(v.Items()), func(item *Value) bool { return item.kind != String })
}

// String is a string's content, and empty for any other kind.
func (v *Value) String() string {
	if v.Kind() != String {
		return ""
	}
	return v.Text
}

// Is reports whether the value is this boolean.
func (v *Value) Is(want bool) bool { return v.Kind() == Bool && (v.Text == "true") == want }

// Whole is the value together with its key.
func (v *Value) Whole() document.Span {
	if v.KeyAt.End > 0 {
		return document.Span{Start: v.KeyAt.Start, End: v.At.End}
	}
	return v.At
}

// Parse reads a document from document.ParseText. A byte-order mark is no fault here; the document records it.
func Parse(doc *document.Document) (*Value, *Fault) {
	switch {
	case doc.Has(document.FileTooLarge):
		return nil, &Fault{PastLimit: true, Reason: lang.T("it is larger than the limit of %d MiB", "它超过了 %d MiB 的上限", document.MaxFileBytes>>20)}
	case strings.Contains(doc.Text, "\x00"):
		return nil, &Fault{Reason: lang.T("it is not UTF-8 text", "它不是 UTF-8 文本")}
	case strings.TrimSpace(doc.Text) == "":
		return nil, &Fault{Reason: lang.T("it is empty", "它是空的")}
	}
	p := &parser{text: doc.Text}
	p.decoder = jsontext.NewDecoder(strings.NewReader(doc.Text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	root, fault := p.value(0)
	if fault != nil {
		return nil, fault
	}
	if rest := strings.TrimLeft(p.text[root.At.End:], space); rest != "" {
		return nil, p.faultAt(len(p.text)-len(rest), lang.T("there is text after the end", "结尾之后还有内容"))
	}
	return root, nil
}

const space = " \t\r\n"

type parser struct {
	text    string
	decoder *jsontext.Decoder
	count   int
}

var kinds = map[jsontext.Kind]Kind{'n': Null, 't': Bool, 'f': Bool, '0': Number, '"': String, '[': Array, '{': Object}

// token reads a scalar or a bracket.
func (p *parser) token() (*Value, *Fault) {
	start := len(p.text) - len(strings.TrimLeft(p.text[p.decoder.InputOffset():], space+",:"))
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, p.explain(err)
	}
	return &Value{kind: kinds[token.Kind()], Text: token.String(), At: document.Span{Start: start, End: int(p.decoder.InputOffset())}}, nil
}

func (p *parser) value(depth int) (*Value, *Fault) {
	v, fault := p.token()
	if fault != nil {
		return nil, fault
	}
	if p.count++; p.count > MaxValues {
		return nil, &Fault{At: v.At, PastLimit: true, Reason: lang.T("it has more than the limit of %d values", "它的值超过了 %d 个的上限", MaxValues)}
	}
	if v.kind != Array && v.kind != Object {
		return v, nil
	}
	if depth >= document.MaxNesting {
		return nil, &Fault{At: v.At, PastLimit: true, Reason: lang.T("it is nested deeper than the limit of %d levels", "它的嵌套超过了 %d 层的上限", document.MaxNesting)}
	}
	for next := p.decoder.PeekKind(); next != ']' && next != '}'; next = p.decoder.PeekKind() {
		key := &Value{}
		if v.kind == Object {
			if key, fault = p.token(); fault != nil {
				return nil, fault
			}
		}
		child, fault := p.value(depth + 1)
		if fault != nil {
			return nil, fault
		}
		child.Key, child.KeyAt = key.Text, key.At
		v.Children = append(v.Children, child)
	}
	end, fault := p.token()
	if fault != nil {
		return nil, fault
	}
	v.Text, v.At.End = "", end.At.End
	return v, nil
}
