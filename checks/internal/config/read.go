package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// FileName is the configuration file at a repository's root.
const FileName = ".skillsteward.yml"

const maxConfigBytes = 1 << 20

// ErrInvalid matches the errors that come from a bad configuration or option.
var ErrInvalid = errors.New("bad configuration")

type configError struct{ error }

func (e configError) Unwrap() []error { return []error{e.error, ErrInvalid} }

// Invalid makes an error match ErrInvalid.
func Invalid(err error) error { return configError{err} }

// InvalidAt is Invalid for a fault on a line.
func InvalidAt(name string, line int, err error) error {
	return configError{LineError{lang.Errorf("%s:%d: %v", "%s:%d：%v", name, line, err), name, line}}
}

// LineError is a fault on a line of the configuration, or of a schema file that it names.
type LineError struct {
	error
	Path string
	Line int
}

func (e LineError) Unwrap() error { return e.error }

// IsFileName reports whether a path is the configuration, under any spelling that is read.
func IsFileName(name string) bool {
	return strings.EqualFold(name, FileName) || strings.EqualFold(name, ".skillsteward.yaml")
}

// Read reads the configuration at the root of a tree. Without one it gives the default.
func Read(fsys fs.FS, checkRule func(string) error) (*File, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !IsFileName(entry.Name()) })
	if len(entries) == 0 {
		return &File{}, nil
	}
	name := entries[0].Name()
	if len(entries) > 1 {
		return nil, configError{lang.Errorf("both %s and %s exist; keep one", "%s 和 %s 同时存在；请只保留一个", name, entries[1].Name())}
	}
	info, err := entries[0].Info()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxConfigBytes {
		return nil, configError{lang.Errorf("%s must be a plain file of at most 1 MiB, not a link or folder", "%s 必须是不超过 1 MiB 的普通文件，不能是链接或目录", name)}
	}
	content, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return Parse(name, content, checkRule)
}

// Parse reads a configuration. name is for its error messages, and checkRule accepts the names of rules and groups.
func Parse(name string, content []byte, checkRule func(string) error) (*File, error) {
	root, err := onlyDocument(name, content)
	if err != nil {
		return nil, configError{err}
	}
	var file File
	if root != nil {
		if line, err := (conformer{withHouseNames(root, checkRule)}).conform(root, reflect.TypeFor[File]()); err != nil {
			return nil, InvalidAt(name, line, err)
		}
		if err := root.Decode(&file); err != nil {
			return nil, configError{lang.Errorf("%s: %s", "%s：%s", name, strings.Join(strings.Fields(err.Error()), " "))}
		}
	}
	if len(file.House) > 0 {
		file.Document = document.ParseText(name, content)
	}
	return &file, nil
}

// onlyDocument parses YAML, and gives nil if it holds nothing. A second document would be ignored in silence.
func onlyDocument(name string, content []byte) (*yaml.Node, error) {
	var only *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var root yaml.Node
		switch err := decoder.Decode(&root); {
		case errors.Is(err, io.EOF):
			return only, nil
		case err != nil:
			return nil, yamlError(name, strings.TrimPrefix(err.Error(), "yaml: "))
		case isEmpty(root.Content[0]):
		case only != nil:
			return nil, lang.Errorf("%s:%d: a second YAML document starts here; delete the `---`", "%s:%d：这里开始了第二个 YAML 文档；请删除 `---`", name, root.Line)
		default:
			only = root.Content[0]
		}
	}
}

func yamlError(name, problem string) error {
	help := lang.T("indent with spaces, write `key: value` with an ASCII colon, and put patterns in single quotes", "请用空格缩进，用半角冒号写 `键: 值`，并给匹配模式加上单引号")
	if strings.Contains(problem, "UTF-") || strings.Contains(problem, "Unicode") || strings.Contains(problem, "control characters") {
		help = lang.T("save it as plain text in UTF-8", "请另存为 UTF-8 纯文本")
	}
	return lang.Errorf("%s is not valid YAML (%s); %s", "%s 不是有效的 YAML（%s）；%s", name, problem, help)
}

func isEmpty(node *yaml.Node) bool {
	return node.ShortTag() == "!!null" || node.Kind == yaml.ScalarNode && strings.TrimSpace(node.Value) == ""
}
