package lsp

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"maps"
	"sync"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// The disk is polled, because most editors report no changes by other programs. The pause
// grows with the time that a poll takes, so that polling a large tree uses no more of the processor.
const (
	minPollPause    = time.Second
	pollPauseFactor = 50
)

// buffer is a document that the editor has open.
type buffer struct {
	// file is its path on disk, with links followed.
	file, text string
	version    protocol.Integer
}

// state is what the editor has said so far. Each message makes a new generation.
type state struct {
	generation int
	// buffers are by URI. The map is replaced, and never changed.
	buffers map[string]buffer
	// diskEvents counts the reasons to think that the disk has changed.
	diskEvents int
}

// checker keeps an analysis of the newest state, and abandons work on any older one.
type checker struct {
	log     *log.Logger
	notify  func(ctx context.Context, method string, params any)
	library *library
	wake    chan struct{}

	mu      sync.Mutex
	state   state
	abandon context.CancelFunc
	// latest is the last analysis that succeeded, and failure is set if the one of generation done did not.
	latest  *analysis
	failure error
	done    int
	// finished is closed, and replaced, when done rises.
	finished chan struct{}
}

func newChecker(options Options, logger *log.Logger, notify func(context.Context, string, any)) *checker {
	c := &checker{
		log: logger, notify: notify, library: &library{options: options},
		wake: make(chan struct{}, 1), finished: make(chan struct{}), abandon: func() {},
	}
	c.rescan()
	return c
}

func (c *checker) current() state {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

func (c *checker) locale() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest == nil {
		return c.library.options.Locale
	}
	return c.latest.config.Locale
}

func (c *checker) update(change func(*state)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	next := state{c.state.generation + 1, map[string]buffer{}, c.state.diskEvents}
	maps.Copy(next.buffers, c.state.buffers)
	change(&next)
	c.state = next
	c.abandon()
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *checker) rescan() { c.update(func(s *state) { s.diskEvents++ }) }

func (c *checker) open(params protocol.DidOpenTextDocumentParams) error {
	doc := params.TextDocument
	if file, isFile := fileOf(doc.URI); isFile {
		opened := buffer{workspace.RealPath(file), doc.Text, doc.Version}
		c.update(func(s *state) { s.buffers[doc.URI], s.diskEvents = opened, s.diskEvents+1 })
	}
	return nil
}

func (c *checker) close(params protocol.DidCloseTextDocumentParams) error {
	c.update(func(s *state) {
		delete(s.buffers, params.TextDocument.URI)
		s.diskEvents++
	})
	return nil
}

type changeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier  `json:"textDocument"`
	ContentChanges []protocol.TextDocumentContentChangeEvent `json:"contentChanges"`
}

func (c *checker) change(params changeParams) error {
	uri := params.TextDocument.URI
	changed, isOpen := c.current().buffers[uri]
	if !isOpen {
		return fmt.Errorf("%q is not open", uri)
	}
	for _, change := range params.ContentChanges {
		at := document.Span{End: len(changed.text)}
		if change.Range != nil {
			at = document.Span{Start: offsetAt(changed.text, change.Range.Start), End: offsetAt(changed.text, change.Range.End)}
		}
		changed.text = changed.text[:at.Start] + change.Text + changed.text[max(at.Start, at.End):]
	}
	changed.version = params.TextDocument.Version
	c.update(func(s *state) { s.buffers[uri] = changed })
	return nil
}

// await returns an analysis of a generation, or of a later one.
func (c *checker) await(ctx context.Context, generation int) (*analysis, error) {
	for ctx.Err() == nil {
		c.mu.Lock()
		latest, failure, done, finished := c.latest, c.failure, c.done, c.finished
		c.mu.Unlock()
		if done >= generation {
			return latest, failure
		}
		select {
		case <-finished:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// run checks each new state until ctx ends.
func (c *checker) run(ctx context.Context) {
	defer c.library.close()
	published := map[string]protocol.PublishDiagnosticsParams{}
	for pause := minPollPause; ; {
		select {
		case <-ctx.Done():
			return
		case <-c.wake:
			c.check(ctx, published)
		case <-time.After(pause):
			began := time.Now()
			if c.library.hasChanged(ctx) {
				c.rescan()
			}
			pause = max(minPollPause, pollPauseFactor*time.Since(began))
		}
	}
}

func (c *checker) check(ctx context.Context, published map[string]protocol.PublishDiagnosticsParams) {
	attempt, abandon := context.WithCancel(ctx)
	defer abandon()
	c.mu.Lock()
	now, earlierFailure := c.state, c.failure
	c.abandon = abandon
	c.mu.Unlock()
	if now.generation == c.done {
		return
	}

	var a *analysis
	err := guard(c.log, func() (err error) {
		// A scan serves later states too, so it is not abandoned.
		if err = c.library.refresh(ctx, now.diskEvents); err == nil {
			a, err = c.library.analyze(attempt, now.buffers)
		}
		if err == nil && attempt.Err() == nil {
			c.publish(ctx, a.diagnostics(), published)
		}
		return err
	})
	if attempt.Err() != nil {
		return
	}
	if err != nil && (earlierFailure == nil || earlierFailure.Error() != err.Error()) {
		message := lang.T("skillsteward could not check the library: %v", "skillsteward 无法检查技能库：%v", err)
		c.notify(ctx, protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: plain.Line(message.In(c.locale()))})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest, c.failure, c.done = cmp.Or(a, c.latest), err, now.generation
	close(c.finished)
	c.finished = make(chan struct{})
}
