// Package lsp serves the checks to editors over the Language Server Protocol.
//
// Notifications are applied in order as they are read. One goroutine checks the newest state and
// publishes its diagnostics, and each request is answered from the first check that has its text.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Options are what the command line says.
type Options struct {
	// Dir is the library's folder, unless the editor names one.
	Dir string
	// ConfigFile, if set, is read in place of the library's own configuration.
	ConfigFile string
	// Locale, if set, wins over the configuration's.
	Locale string
	// Log takes what cannot be told to the editor.
	Log io.Writer
}

// ErrNoShutdown is the outcome of a session in which the editor said exit without shutdown.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// The protocol's own error codes.
const (
	codeNotInitialized  = -32002
	codeCancelled       = -32800
	codeContentModified = -32801
	codeRequestFailed   = -32803
)

type server struct {
	options Options
	log     *log.Logger
	// checking waits for the checker, and answering for the requests.
	checking, answering sync.WaitGroup
	// requests maps the id of each unanswered request to its context.CancelFunc.
	requests sync.Map

	// The rest belong to the goroutine that reads messages. editor and checker are set by initialize.
	editor  editor
	checker *checker
	isDown  bool
	exit    chan error
}

// editor is what the client can do.
type editor struct {
	movesFiles, previewsEdits, takesVersions bool
}

// Serve answers one editor until it exits, closes the stream, or ctx ends.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options Options) (err error) {
	if options.ConfigFile != "" {
		options.ConfigFile = workspace.InRealFolder(options.ConfigFile) // A URI needs an absolute path.
	}
	ctx, stop := context.WithCancel(ctx)
	s := &server{options: options, log: log.New(options.Log, "skillsteward: ", 0), exit: make(chan error, 1)}
	conn := jsonrpc2.NewConn(ctx, newMessageStream(stream), s, jsonrpc2.SetLogger(s.log))
	select {
	case err = <-s.exit:
	case <-conn.DisconnectNotify():
		select {
		case err = <-s.exit:
		default:
		}
	}
	stop()
	s.checking.Wait()
	return err
}

// Handle implements jsonrpc2.Handler.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	if request.Notif {
		if err := guard(s.log, func() error { return s.notified(request) }); err != nil {
			s.log.Printf("%s: %v", request.Method, err)
		}
		return
	}
	var result any
	var err error
	switch {
	case request.Method == protocol.MethodInitialize && s.checker == nil:
		result, err = s.initialize(conn, request)
	case s.checker == nil:
		err = &jsonrpc2.Error{Code: codeNotInitialized, Message: "send initialize first"}
	case s.isDown || request.Method == protocol.MethodInitialize:
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: request.Method + " is out of order"}
	case request.Method == protocol.MethodShutdown:
		s.answering.Wait()
		s.isDown = true
	default:
		s.start(ctx, conn, request)
		return
	}
	s.reply(ctx, conn, request, result, err)
	if request.Method == protocol.MethodInitialize && err == nil {
		// Nothing may be published ahead of the reply.
		s.checking.Go(func() { s.checker.run(ctx) })
	}
}

// guard turns a panic into an error, so that no text can end the session.
func guard(logger *log.Logger, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			logger.Printf("%v\n%s", cause, debug.Stack())
			err = lang.Errorf("internal error; please report it with the language server's log", "内部错误；请附上语言服务器的日志报告此问题")
		}
	}()
	return work()
}

func decode[Params any](request *jsonrpc2.Request) (params Params, err error) {
	if request.Params == nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: request.Method + " needs params"}
	}
	if err := json.Unmarshal(*request.Params, &params); err != nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return params, nil
}

func (s *server) reply(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, request.ID, result) // It fails only once the editor has gone.
		return
	}
	failure, isCoded := errors.AsType[*jsonrpc2.Error](err)
	if errors.Is(err, context.Canceled) {
		failure = &jsonrpc2.Error{Code: codeCancelled, Message: "cancelled"}
	} else if !isCoded {
		failure = &jsonrpc2.Error{Code: codeRequestFailed, Message: lang.Explain(err, s.checker.locale())}
	}
	_ = conn.ReplyWithError(ctx, request.ID, failure) // Likewise.
}

// initializeParams has only what is used, so that no capability of a later protocol version can fail to decode.
type initializeParams struct {
	RootURI          string                     `json:"rootUri"`
	WorkspaceFolders []protocol.WorkspaceFolder `json:"workspaceFolders"`
	Capabilities     struct {
		Workspace struct {
			WorkspaceEdit struct {
				DocumentChanges         bool      `json:"documentChanges"`
				ResourceOperations      []string  `json:"resourceOperations"`
				ChangeAnnotationSupport *struct{} `json:"changeAnnotationSupport"`
			} `json:"workspaceEdit"`
		} `json:"workspace"`
	} `json:"capabilities"`
}

func (s *server) initialize(conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	params, err := decode[initializeParams](request)
	if err != nil {
		return nil, err
	}
	if len(params.WorkspaceFolders) > 0 {
		params.RootURI = params.WorkspaceFolders[0].URI
	}
	if dir, isFile := fileOf(params.RootURI); isFile {
		s.options.Dir = dir
	}
	edits := params.Capabilities.Workspace.WorkspaceEdit
	s.editor.movesFiles = slices.Contains(edits.ResourceOperations, "rename")
	s.editor.takesVersions, s.editor.previewsEdits = edits.DocumentChanges || s.editor.movesFiles, edits.ChangeAnnotationSupport != nil
	s.checker = newChecker(s.options, s.log, func(ctx context.Context, method string, params any) {
		_ = conn.Notify(ctx, method, params) // It fails only once the editor has gone.
	})
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: "skillsteward", Version: new(build.Version())},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
			CodeActionProvider: protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" ", "["}},
			HoverProvider:      true,
			DefinitionProvider: true,
			ReferencesProvider: true,
			RenameProvider:     protocol.RenameOptions{PrepareProvider: new(true)},
		},
	}, nil
}

func (s *server) notified(request *jsonrpc2.Request) error {
	switch {
	case request.Method == protocol.MethodExit:
		outcome := ErrNoShutdown
		if s.isDown {
			outcome = nil
		}
		select {
		case s.exit <- outcome:
		default:
		}
	case s.checker == nil || s.isDown:
	case request.Method == protocol.MethodCancelRequest:
		return handle(request, func(params struct{ ID jsonrpc2.ID }) error {
			stored, _ := s.requests.Load(params.ID)
			if cancel, found := stored.(context.CancelFunc); found {
				cancel()
			}
			return nil
		})
	case request.Method == protocol.MethodTextDocumentDidOpen:
		return handle(request, s.checker.open)
	case request.Method == protocol.MethodTextDocumentDidChange:
		return handle(request, s.checker.change)
	case request.Method == protocol.MethodTextDocumentDidClose:
		return handle(request, s.checker.close)
	case request.Method == protocol.MethodTextDocumentDidSave, request.Method == protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.checker.rescan()
	}
	return nil
}

func handle[Params any](request *jsonrpc2.Request, apply func(Params) error) error {
	params, err := decode[Params](request)
	if err != nil {
		return err
	}
	return apply(params)
}

// requestParams is the union of what the requests about a document carry.
type requestParams struct {
	protocol.TextDocumentPositionParams
	Range   protocol.Range `json:"range"`
	NewName string         `json:"newName"`
	Context struct {
		IncludeDeclaration bool                      `json:"includeDeclaration"`
		Only               []protocol.CodeActionKind `json:"only"`
	} `json:"context"`
}

func answerTo(method string) func(context.Context, *query) (any, error) {
	switch method {
	case protocol.MethodTextDocumentCodeAction:
		return func(_ context.Context, q *query) (any, error) { return q.codeActions(), nil }
	case protocol.MethodTextDocumentCompletion:
		return func(_ context.Context, q *query) (any, error) { return q.completions(), nil }
	case protocol.MethodTextDocumentHover:
		return func(_ context.Context, q *query) (any, error) { return q.hover(), nil }
	case protocol.MethodTextDocumentDefinition:
		return func(_ context.Context, q *query) (any, error) { return q.definition(), nil }
	case protocol.MethodTextDocumentReferences:
		return func(_ context.Context, q *query) (any, error) { return q.references(), nil }
	case protocol.MethodTextDocumentPrepareRename:
		return func(_ context.Context, q *query) (any, error) { return q.prepareRename(), nil }
	case protocol.MethodTextDocumentRename:
		return func(ctx context.Context, q *query) (any, error) { return q.rename(ctx) }
	}
	return nil
}

// start answers a request in a goroutine of its own, so that later edits and cancellations are still read.
func (s *server) start(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	answer := answerTo(request.Method)
	params, err := decode[requestParams](request)
	if answer == nil {
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: fmt.Sprintf("%q is not supported", request.Method)}
	}
	if err != nil {
		s.reply(ctx, conn, request, nil, err)
		return
	}
	if request.Method == protocol.MethodTextDocumentRename {
		// It edits files that are not open, so it must see them as they are now.
		s.checker.rescan()
	}
	asked := s.checker.current()
	requestCtx, cancel := context.WithCancel(ctx)
	s.requests.Store(request.ID, cancel)
	s.answering.Go(func() {
		defer cancel()
		defer s.requests.Delete(request.ID)
		var result any
		err := guard(s.log, func() error {
			a, err := s.checker.await(requestCtx, asked.generation)
			if err != nil {
				return err
			}
			if uri := params.TextDocument.URI; a.buffers[uri] != asked.buffers[uri] {
				return &jsonrpc2.Error{Code: codeContentModified, Message: "the document has changed"}
			}
			if q := a.query(params, s.editor); q != nil {
				result, err = answer(requestCtx, q)
			}
			return err
		})
		s.reply(ctx, conn, request, result, err)
	})
}
