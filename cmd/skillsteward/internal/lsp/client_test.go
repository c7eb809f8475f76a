package lsp

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
)

// client is an editor on a library in a folder of its own.
type client struct {
	t       testing.TB
	dir     string
	conn    *jsonrpc2.Conn
	texts   map[string]string
	version protocol.Integer

	mu    sync.Mutex
	shown map[string][]shownDiagnostic
	// published gets a value when diagnostics arrive.
	published chan struct{}
}

type shownDiagnostic struct {
	Range    protocol.Range
	Severity int
	Code     string
	Message  string
}

const fullEditor = `{"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"], "changeAnnotationSupport": {}}}}`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		file := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(t, os.WriteFile(file, []byte(content), 0o644))
	}
	return dir
}

func commitAll(t testing.TB, dir string) {
	t.Helper()
	for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false -c gc.auto=0 commit -qm library"} {
		if out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
}

func entry(name, front, body string) string {
	return "---\nname: " + name + "\ndescription_zh: 处理这类工作\ndescription: Handles " + name + " work. Use when asked about " + name + ".\n" + front + "---\n\n" + body + "\n"
}

// serve starts a server, and returns the editor's end of its stream.
func serve(t testing.TB, options Options) net.Conn {
	near, far := net.Pipe()
	options.Log = t.Output()
	done := make(chan error, 1)
	go func() { done <- Serve(context.Background(), far, options) }()
	t.Cleanup(func() {
		_ = near.Close()
		must(t, <-done)
	})
	return near
}

func connect(t testing.TB, dir string) *client { return connectWith(t, dir, Options{}) }

func connectWith(t testing.TB, dir string, options Options) *client {
	c := &client{t: t, dir: dir, texts: map[string]string{}, shown: map[string][]shownDiagnostic{}, published: make(chan struct{}, 1)}
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(serve(t, options), jsonrpc2.VSCodeObjectCodec{}), c, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	must(t, c.conn.Call(t.Context(), "initialize", json.RawMessage(`{"rootUri": "`+uriOf(dir)+`", "capabilities": `+fullEditor+`}`), nil))
	return c
}

func (c *client) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var params struct {
		URI         string
		Diagnostics []shownDiagnostic
	}
	if err := json.Unmarshal(*request.Params, &params); err != nil || request.Method != protocol.ServerTextDocumentPublishDiagnostics {
		c.t.Errorf("unexpected %s: %s", request.Method, *request.Params)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shown[c.name(params.URI)] = params.Diagnostics
	select {
	case c.published <- struct{}{}:
	default:
	}
}

func (c *client) uri(name string) string { return uriOf(filepath.Join(c.dir, name)) }

func (c *client) name(uri string) string {
	file, _ := fileOf(uri)
	name, _ := workspace.NameIn(c.dir, file)
	return name
}

func (c *client) notify(method string, params any) {
	c.t.Helper()
	must(c.t, c.conn.Notify(c.t.Context(), method, params))
}

// text is the file as the editor has it, or would on opening it.
func (c *client) text(name string) string {
	if text, isOpen := c.texts[name]; isOpen {
		return text
	}
	content, _ := os.ReadFile(filepath.Join(c.dir, name))
	return strings.TrimPrefix(string(content), byteOrderMark)
}

func (c *client) open(name string) {
	if _, isOpen := c.texts[name]; !isOpen {
		c.texts[name] = c.text(name)
		c.notify("textDocument/didOpen", protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: c.uri(name), Text: c.texts[name]}})
	}
}

func (c *client) close(name string) {
	delete(c.texts, name)
	c.notify("textDocument/didClose", protocol.DidCloseTextDocumentParams{TextDocument: protocol.TextDocumentIdentifier{URI: c.uri(name)}})
}

// endOf is the position after a text, counted apart from the server's code.
func endOf(text string) protocol.Position {
	lines := strings.Split(text, "\n")
	return protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
}

// edit replaces some bytes of a file, unsaved.
func (c *client) edit(name string, start, end int, text string) {
	c.open(name)
	old := c.texts[name]
	c.texts[name], c.version = old[:start]+text+old[end:], c.version+1
	params := changeParams{ContentChanges: []protocol.TextDocumentContentChangeEvent{{Range: &protocol.Range{Start: endOf(old[:start]), End: endOf(old[:end])}, Text: text}}}
	params.TextDocument.URI, params.TextDocument.Version = c.uri(name), c.version
	c.notify("textDocument/didChange", params)
}

func (c *client) replace(name, old, text string) {
	c.t.Helper()
	start := strings.Index(c.text(name), old)
	if start < 0 {
		c.t.Fatalf("%s lacks %q", name, old)
	}
	c.edit(name, start, start+len(old), text)
}

// ask makes a request with the cursor after the first use of some text.
func (c *client) ask(method, name, after, newName string, result any) error {
	c.t.Helper()
	before, _, found := strings.Cut(c.text(name), after)
	if !found {
		c.t.Fatalf("%s lacks %q", name, after)
	}
	params := requestParams{NewName: newName, Range: protocol.Range{Start: endOf(before + after), End: endOf(before + after)}}
	params.TextDocument.URI, params.Position = c.uri(name), endOf(before+after)
	return c.conn.Call(c.t.Context(), "textDocument/"+method, params, result)
}

// settle waits for the diagnostics of all that was sent, which come before the answer to a later request.
func (c *client) settle() {
	c.t.Helper()
	must(c.t, c.ask("hover", "none", "", "", nil))
}

// codes lists what is shown as "path: rule".
func (c *client) codes() (codes []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for name, diagnostics := range c.shown {
		for _, d := range diagnostics {
			codes = append(codes, name+": "+d.Code)
		}
	}
	slices.Sort(codes)
	return codes
}

func (c *client) expect(codes ...string) {
	c.t.Helper()
	if c.settle(); !slices.Equal(c.codes(), codes) {
		c.t.Fatalf("diagnostics are %q, want %q\n%v", c.codes(), codes, c.shown)
	}
}

type workspaceEdit struct {
	DocumentChanges []struct {
		TextDocument   struct{ URI string }
		Edits          []protocol.TextEdit
		OldURI, NewURI string
	}
}

// apply makes an edit, and saves and closes the files.
func (c *client) apply(edit workspaceEdit) {
	for _, change := range edit.DocumentChanges {
		if change.OldURI != "" {
			must(c.t, os.Rename(filepath.Join(c.dir, c.name(change.OldURI)), filepath.Join(c.dir, c.name(change.NewURI))))
			continue
		}
		name := c.name(change.TextDocument.URI)
		text := c.text(name)
		for _, e := range slices.Backward(change.Edits) {
			text = text[:offsetAt(text, e.Range.Start)] + e.NewText + text[offsetAt(text, e.Range.End):]
		}
		writeFiles(c.t, c.dir, map[string]string{name: text})
		c.close(name)
	}
	c.notify("workspace/didChangeWatchedFiles", protocol.DidChangeWatchedFilesParams{})
}
