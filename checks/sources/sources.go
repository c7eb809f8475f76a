// Package sources reads the other repositories that a configuration names, for the command line and the bot alike.
package sources

import (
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

// The bounds of one run. docs/sources.md states them.
const (
	// Max is the most sources that are read.
	Max      = 20
	maxBytes = 512 << 20
	// timeout applies to a source's skills, and again to its history.
	timeout = 2 * time.Minute
)

// Reader implements [service.Sources]. It costs nothing until it is asked. Close it afterwards.
type Reader struct {
	// Server is the address of the GitHub host, and Cache the folder that keeps clones between runs, if any.
	Server, Cache string
	// Fetch gets the tip of a source into a bare clone in dir, which may hold an earlier one.
	Fetch func(ctx context.Context, dir string, source service.Source) (repo *git.Repo, tip string, err error)

	mu     sync.Mutex
	clones map[service.Source]*clone
}

// clone is one source, or why it could not be read.
type clone struct {
	folder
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
		c = &clone{}
		r.clones[source] = c
		if c.folder, c.err = takeFolder(r.Cache, r.Server+"/"+source.String()); c.err == nil {
			c.err = git.Redact(c.bounded(ctx, func(bounded context.Context) error { return r.load(ctx, bounded, c, source) }))
		}
	}
	return c.library, c, c.err
}

// load gives the tree the longer context, since rules read it later.
func (r *Reader) load(ctx, bounded context.Context, c *clone, source service.Source) (err error) {
	var tip string
	if c.repo, tip, err = r.Fetch(bounded, c.dir, source); err != nil {
		return err
	}
	tree, err := c.repo.Tree(ctx, tip)
	if err != nil {
		return err
	}
	if err := tree.Prefetch(bounded, []string{checks.ConfigName}); err != nil {
		return err
	}
	config, err := checks.ReadConfig(tree)
	if err != nil {
		return lang.Errorf("its configuration is bad: %v", "它的配置有误：%v", err)
	}
	c.history = history.New(c.repo, tip, "")
	c.library, err = config.Load(bounded, tree, skill.Options{FolderName: source.Name, Owner: source.Owner})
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
func (c *clone) bounded(ctx context.Context, work func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for start := time.Now(); ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			if bytes, _ := measure(c.dir); bytes > maxBytes {
				stop(lang.Errorf("it is larger than %d MiB", "它超过了 %d MiB", maxBytes>>20))
			} else if time.Since(start) > timeout {
				stop(lang.Errorf("it was not fetched within %v", "未能在 %v 内获取", timeout))
			}
		}
	}()
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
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
		if c.repo != nil {
			_ = c.repo.Close() // it only read
		}
		// A clone may itself be the cause of a failure that is not the network's.
		failure := errors.Join(c.err, c.historyErr)
		c.release(failure == nil || git.IsTransient(failure))
	}
	if len(r.clones) > 0 {
		sweep(r.Cache)
	}
	r.clones = nil
}
