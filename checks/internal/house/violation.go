package house

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// violation is one way in which data fails a schema, as a sentence.
type violation struct {
	at            document.Span
	subject       string
	message, help lang.Text
}

// violations flattens the validator's tree of errors, in a fixed order.
func violations(data *document.Field, failure *jsonschema.ValidationError) []violation {
	found := collect(data, failure)
	slices.SortFunc(found, func(a, b violation) int {
		return cmp.Or(a.at.Start-b.at.Start, strings.Compare(a.subject, b.subject), strings.Compare(a.message.In(lang.English), b.message.In(lang.English)))
	})
	return slices.CompactFunc(found, func(a, b violation) bool { return a.at == b.at && a.subject == b.subject })
}

func collect(data *document.Field, failure *jsonschema.ValidationError) (found []violation) {
	v := locate(data, failure.InstanceLocation)
	missing := func(keys []string) {
		for _, key := range keys {
			found = append(found, violation{
				v.field.KeyAt, v.identity + "/" + key + " required",
				lang.T("%s is missing", "缺少 %s", plain.Code(v.child(key))), lang.T("add the key", "请添加这个键"),
			})
		}
	}
	unwanted := func(key string, message lang.Text) {
		found = append(found, violation{cmp.Or(v.field.Get(key), v.field).KeyAt, v.identity + "/" + key + " unwanted", message, lang.T("remove or rename it", "请删除它或改名")})
	}
	switch k := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			found = append(found, collect(data, cause)...)
		}
	case *kind.Required:
		missing(k.Missing)
	case *kind.DependentRequired:
		missing(k.Missing)
	case *kind.Dependency:
		missing(k.Missing)
	case *kind.AdditionalProperties:
		for _, key := range k.Properties {
			unwanted(key, lang.T("the key %s is not allowed", "不允许使用 %s 这个键", plain.Code(v.child(key))))
		}
	case *kind.PropertyNames:
		unwanted(k.Property, lang.T("%s is not an allowed name for a key", "%s 不是允许的键名", plain.Code(k.Property)))
	default:
		one := violation{at: v.span(), subject: v.identity + " " + strings.Join(k.KeywordPath(), "/"), message: lang.T("%s %s", "%s %s", v.label(), requirement(k, v.field))}
		if choices := alternatives(data, failure); !choices.IsZero() {
			one.help = lang.T("fix one of these: %s", "请解决其中一项：%s", choices)
		}
		found = append(found, one)
	}
	return found
}

// alternatives says why each of the first few branches of anyOf or oneOf fails.
func alternatives(data *document.Field, failure *jsonschema.ValidationError) (all lang.Text) {
	const maxShown = 4
	if keyword := strings.Join(failure.ErrorKind.KeywordPath(), ""); keyword != "anyOf" && keyword != "oneOf" {
		return all
	}
	for _, cause := range failure.Causes[:min(len(failure.Causes), maxShown)] {
		if found := violations(data, cause); len(found) > 0 && all.IsZero() {
			all = found[0].message
		} else if len(found) > 0 {
			all = lang.T("%s; %s", "%s；%s", all, found[0].message)
		}
	}
	return all
}

// value is a field and the way to it.
type value struct {
	field *document.Field
	// name is for people. identity has no index of a list, so that adding an item makes no other a new finding.
	name, identity string
}

func locate(data *document.Field, location []string) value {
	v := value{field: data}
	for _, step := range location {
		if i, err := strconv.Atoi(step); err == nil && v.field.Kind == document.List && i < len(v.field.Children) {
			item := v.field.Children[i]
			v = value{item, v.name + "[" + step + "]", v.identity + "/" + cmp.Or(item.String(), item.Get("name").String())}
		} else if next := v.field.Get(step); next != nil {
			v = value{next, v.child(step), v.identity + "/" + step}
		}
	}
	return v
}

func (v value) child(key string) string { return strings.TrimPrefix(v.name+"."+key, ".") }

func (v value) span() document.Span {
	if v.name == "" {
		return document.Span{}
	}
	return cmp.Or(v.field.KeyAt, v.field.At)
}

func (v value) label() lang.Text {
	if v.name == "" {
		return lang.T("the top level", "顶层内容")
	}
	return lang.Raw(plain.Code(v.name))
}

var typeNames = map[string]lang.Text{
	"string": lang.T("text", "文本"), "number": lang.T("a number", "数字"), "integer": lang.T("a whole number", "整数"), "boolean": lang.T("true or false", "布尔值"),
	"array": lang.T("a list", "列表"), "object": lang.T("a map", "映射"), "null": lang.T("empty", "空值"),
}

// requirement is what the schema asks of a value, to follow its name.
func requirement(failure jsonschema.ErrorKind, field *document.Field) lang.Text {
	got := plain.Code(cmp.Or(field.String(), field.Canonical()))
	switch k := failure.(type) {
	case *kind.Type:
		want := typeNames[k.Want[0]]
		for _, other := range k.Want[1:] {
			want = lang.T("%s or %s", "%s或%s", want, typeNames[other])
		}
		return lang.T("must be %s, but is %s", "必须是%s，实际是%s", want, typeNames[k.Got])
	case *kind.Enum:
		choices := make([]string, len(k.Want))
		for i, choice := range k.Want {
			choices[i] = fmt.Sprint(choice)
		}
		return lang.T("is %s, but must be one of %s", "是 %s，但必须是 %s 之一", got, names(choices))
	case *kind.Const:
		return lang.T("is %s, but must be %s", "是 %s，但必须是 %s", got, plain.Code(fmt.Sprint(k.Want)))
	case *kind.Pattern:
		return lang.T("must match %s", "必须匹配 %s", plain.Code(k.Want))
	case *kind.Format:
		return lang.T("is %s, which is not a valid %s", "是 %s，不符合 %s 格式", got, plain.Code(k.Want))
	case *kind.MinLength:
		return lang.T("is too short: its length is %d, and the least is %d", "太短：有 %d 个字符，至少要 %d 个", k.Got, k.Want)
	case *kind.MaxLength:
		return lang.T("is too long: its length is %d, and the limit is %d", "太长：有 %d 个字符，上限是 %d 个", k.Got, k.Want)
	case *kind.MinItems:
		return tooFew(k.Got, k.Want)
	case *kind.MinProperties:
		return tooFew(k.Got, k.Want)
	case *kind.MaxItems:
		return tooMany(k.Got, k.Want)
	case *kind.MaxProperties:
		return tooMany(k.Got, k.Want)
	case *kind.Minimum:
		return lang.T("is %s, but must be at least %s", "是 %s，但不能小于 %s", got, decimal(k.Want))
	case *kind.Maximum:
		return lang.T("is %s, but must be at most %s", "是 %s，但不能大于 %s", got, decimal(k.Want))
	case *kind.ExclusiveMinimum:
		return lang.T("is %s, but must be above %s", "是 %s，但必须大于 %s", got, decimal(k.Want))
	case *kind.ExclusiveMaximum:
		return lang.T("is %s, but must be below %s", "是 %s，但必须小于 %s", got, decimal(k.Want))
	case *kind.MultipleOf:
		return lang.T("is %s, but must be a multiple of %s", "是 %s，但必须是 %s 的倍数", got, decimal(k.Want))
	case *kind.UniqueItems:
		return lang.T("has the same item in places %d and %d", "的第 %d 项和第 %d 项重复", k.Duplicates[0]+1, k.Duplicates[1]+1)
	case *kind.Contains, *kind.MinContains:
		return lang.T("lacks an item that it must have", "缺少必需的项")
	case *kind.FalseSchema:
		return lang.T("is not allowed", "不允许出现")
	case *kind.Not:
		return lang.T("has a form that is ruled out", "采用了被禁止的形式")
	case *kind.OneOf:
		if len(k.Subschemas) > 0 {
			return lang.T("fits several forms, but must fit exactly one", "同时符合多种形式，但只能符合一种")
		}
		return lang.T("fits none of the allowed forms", "不符合任何一种允许的形式")
	case *kind.AnyOf:
		return lang.T("fits none of the allowed forms", "不符合任何一种允许的形式")
	}
	return lang.T("does not meet the schema's %s", "不符合 schema 中的 %s", plain.Code(strings.Join(failure.KeywordPath(), ".")))
}

func tooFew(got, want int) lang.Text {
	return lang.T("has too few entries: %d, and the least is %d", "的条目太少：有 %d 个，至少要 %d 个", got, want)
}

func tooMany(got, want int) lang.Text {
	return lang.T("has too many entries: %d, and the limit is %d", "的条目太多：有 %d 个，上限是 %d 个", got, want)
}

func decimal(number *big.Rat) string {
	rounded, _ := number.Float64()
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
