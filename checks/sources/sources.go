// Package sources reads the other repositories that a configuration names, for the command line and the bot alike.
package sources

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Max is the most sources that one run reads.
const Max = 20

// limits bound the work on one source. docs/sources.md states them.
type limits struct {
	// bytes is the most that one run downloads, and the most that the cache keeps.
	bytes int64
	// time applies to a source's skills, and again to its history.
	time time.Duration
}

var defaultLimits = limits{512 << 20, 2 * time.Minute}

// Reader implements [service.Sources]. It costs nothing until it is asked. Close it afterwards.
type Reader struct {
	// Server is the address of the GitHub host, and Cache the folder that keeps clones between runs, if any.
	Server, Cache string
	// Fetch gets the tip of a source into a bare clone in dir, which may hold an earlier one.
	Fetch func(ctx context.Context, dir string, source service.Source) (repo *git.Repo, tip string, err error)

	// limits are set only by tests.
	limits limits
	mu     sync.Mutex
	clones map[service.Source]*clone
}

// clone is one source, or why it could not be read.
type clone struct {
	folder
	limits limits
	// cached is the size of what earlier runs fetched.
	cached  int64
	stops   []context.CancelCauseFunc
	repo    *git.Repo
	library *skill.Library
	history *history.History
	// err is about the skills, and historyErr about their earlier versions.
	err, historyErr error
}

// Read implements [service.Sources].
func (r *Reader) Read(ctx context.Context, source service.Source) (*skill.Library, service.History, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.clones[source]
	if c == nil {
		if len(r.clones) == Max {
			return nil, nil, lang.Errorf("at most %d sources are read; name fewer in `sources`", "最多读取 %d 个来源；请减少 `sources` 中的条目", Max)
		}
		if r.clones == nil {
			r.clones = map[service.Source]*clone{}
		}
		c = &clone{limits: cmp.Or(r.limits, defaultLimits)}
		r.clones[source] = c
		if c.folder, c.err = takeFolder(r.Cache, r.Server+"/"+source.String()); c.err == nil {
			c.cached, _ = measure(c.dir)
			c.err = git.Redact(c.bounded(ctx, func(ctx context.Context) error { return r.load(ctx, c, source) }))
		}
	}
	if c.err != nil {
		return nil, nil, c.err
	}
	return c.library, c, nil
}

// load reads the skills. The tree and the library keep ctx, since rules read them later.
func (r *Reader) load(ctx context.Context, c *clone, source service.Source) (err error) {
	var tip string
	if c.repo, tip, err = r.Fetch(ctx, c.dir, source); err != nil {
		return err
	}
	tree, err := c.repo.Tree(ctx, tip)
	if err != nil {
		return err
	}
	if err := tree.Prefetch(ctx, []string{checks.ConfigName}); err != nil {
		return err
	}
	config, err := checks.ReadConfig(tree)
	if err != nil {
		return lang.Errorf("its configuration is bad: %v", "它的配置有误：%v", err)
	}
	c.history = history.New(c.repo, tip, "")
	c.library, err = config.Load(ctx, tree, skill.Options{FolderName: source.Name, Owner: source.Owner})
	return err
}

// Releases implements [service.History]. Only one rule asks, so calls do not overlap.
func (c *clone) Releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (releases map[*skill.Skill][]service.Release, whole bool, err error) {
	c.historyErr = git.Redact(c.bounded(ctx, func(ctx context.Context) (err error) {
		releases, whole, err = c.history.Releases(ctx, lib, skills)
		return err
	}))
	return releases, whole, c.historyErr
}

// bounded stops work that takes too long or downloads too much. Git has no limit of its own for either.
// Unless work passes a limit, its context lasts until the reader is closed.
func (c *clone) bounded(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	c.stops = append(c.stops, stop)
	checkSize := func() {
		if bytes, _ := measure(c.dir); bytes-c.cached > c.limits.bytes {
			stop(lang.Errorf("it is larger than %d MiB", "它超过了 %d MiB", c.limits.bytes>>20))
		}
	}
	late := lang.Errorf("it was not fetched within %v", "未能在 %v 内获取", c.limits.time)
	defer time.AfterFunc(c.limits.time, func() { stop(late) }).Stop()
	done := make(chan struct{})
	defer close(done)
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(250 * time.Millisecond):
				checkSize()
			}
		}
	}()
	err := work(ctx)
	checkSize()
	return cmp.Or(context.Cause(ctx), err)
}

// Err joins the failures so far. Rules turn an error into a message, but only the error tells whether to retry.
func (r *Reader) Err() (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.clones {
		err = errors.Join(err, c.err, c.historyErr)
	}
	return err
}

// Close ends the git processes and gives the clones back to the cache.
func (r *Reader) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.clones {
		for _, stop := range c.stops {
			stop(nil)
		}
		if c.repo != nil {
			_ = c.repo.Close() // it only read
		}
		// A clone may itself be the cause of a failure that is not the network's.
		failure := errors.Join(c.err, c.historyErr)
		bytes, files := measure(c.dir)
		c.release((failure == nil || git.IsTransient(failure)) && bytes <= c.limits.bytes && files <= maxFiles)
	}
	if len(r.clones) > 0 {
		sweep(r.Cache)
	}
	r.clones = nil
}
