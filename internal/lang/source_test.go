package lang_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestEveryMessageHasBothLanguages(t *testing.T) {
	files, messages := token.NewFileSet(), 0
	module := filepath.Join("..", "..")
	err := filepath.WalkDir(module, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != module && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall && constructor(call, file.Name.Name) != "" {
				messages++
				if fault := faultOf(call, file.Name.Name); fault != "" {
					t.Errorf("%s: %s", files.Position(call.Pos()), fault)
				}
			}
		}
		return nil
	})
	if err != nil || messages == 0 {
		t.Fatalf("found %d messages: %v", messages, err)
	}
}

func TestFaultyMessagesAreCaught(t *testing.T) {
	for source, want := range map[string]string{
		`lang.T("%s has %d", "%[2]d 个属于 %[1]s", a, b)`:     "",
		`lang.T("%s: %d%%", "%s "+"%d%%", a, b)`:           "",
		`lang.Count(n, "%d file", "%d files", "%d 个文件")`:   "",
		`lang.T("not found", "")`:                          "a form is empty or not a literal",
		`lang.T(english, "没有找到")`:                          "a form is empty or not a literal",
		`lang.Errorf("not found", "not found")`:            "the Chinese form is not Chinese",
		`lang.T("没有找到", "没有找到")`:                           "the English form is not English",
		`lang.T("%s has %d", "%d 个属于 %s", a, b)`:           "the forms use different arguments",
		`lang.Count(n, "one file", "%d files", "%d 个文件")`:  "the forms use different arguments",
		`lang.T("%s is missing", "缺少 %s")`:                 "the forms do not use the arguments given",
		`lang.Errorf("cannot open: %w", "无法打开：%w", cause)`: "%w is not supported; use %v",
	} {
		call, err := parser.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := faultOf(call.(*ast.CallExpr), "other"); got != want {
			t.Errorf("%s: fault %q, want %q", source, got, want)
		}
	}
}

// constructor names the function of package lang that a call makes a message with, if it does.
func constructor(call *ast.CallExpr, inPackage string) string {
	var name string
	switch fun := call.Fun.(type) {
	case *ast.SelectorExpr:
		if from, isName := fun.X.(*ast.Ident); isName && from.Name == "lang" {
			name = fun.Sel.Name
		}
	case *ast.Ident:
		// Errorf passes its own forms on to T.
		if inPackage == "lang" && len(call.Args) > 0 && literal(call.Args[0]) != "" {
			name = fun.Name
		}
	}
	if name == "T" || name == "Errorf" || name == "Count" {
		return name
	}
	return ""
}

var (
	verb    = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)
	code    = regexp.MustCompile("`[^`]*`")
	word    = regexp.MustCompile(`[A-Za-z]{2}`)
	chinese = regexp.MustCompile(`[\p{Han}\x{3000}-\x{303F}\x{FF00}-\x{FFEF}]`)
)

func faultOf(call *ast.CallExpr, inPackage string) string {
	forms, given := call.Args[:2], len(call.Args)-2
	if constructor(call, inPackage) == "Count" {
		forms, given = call.Args[1:], 1
	}
	zh := literal(forms[len(forms)-1])
	for _, form := range forms[:len(forms)-1] {
		en := literal(form)
		switch {
		case en == "" || zh == "":
			return "a form is empty or not a literal"
		case strings.Contains(en, "%w"):
			return "%w is not supported; use %v"
		case en == "the "+zh && strings.Count(zh, " ") <= 1:
			// A product's name only loses its article.
		case !chinese.MatchString(zh) && word.MatchString(prose(en)+" "+prose(zh)):
			return "the Chinese form is not Chinese"
		case chinese.MatchString(prose(en)) && !word.MatchString(prose(en)):
			return "the English form is not English"
		case !maps.Equal(arguments(en), arguments(zh)):
			return "the forms use different arguments"
		case !call.Ellipsis.IsValid() && len(arguments(en)) != given:
			return "the forms do not use the arguments given"
		}
	}
	return ""
}

func prose(format string) string {
	return code.ReplaceAllString(verb.ReplaceAllString(format, " "), " ")
}

// arguments maps the number of each argument that a format uses to its verb.
func arguments(format string) map[int]string {
	verbs, next := map[int]string{}, 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if index, err := strconv.Atoi(match[1]); err == nil {
			next = index
		}
		if match[2] != "%" {
			verbs[next] = match[2]
			next++
		}
	}
	return verbs
}

// literal is the value of a string literal or of a sum of them, and otherwise empty.
func literal(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(expr.Value)
		return text
	case *ast.BinaryExpr:
		if left, right := literal(expr.X), literal(expr.Y); left != "" && right != "" {
			return left + right
		}
	}
	return ""
}
