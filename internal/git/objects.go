package git

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// maxBuffered is the largest blob that goes through the shared process and into
// memory. A larger one gets a process of its own, so that reading its first
// bytes neither loads the rest nor holds up other readers.
const maxBuffered = 1 << 20

// objects reads blobs through one long-lived `git cat-file`.
type objects struct {
	program

	mu     sync.Mutex
	batch  *process // nil before the first request and after a failed one
	closed bool
}

func (o *objects) size(ctx context.Context, id string) (size int64, err error) {
	err = o.use(ctx, func(batch *process) error {
		size, err = batch.request("info", id)
		return err
	})
	return size, err
}

// errOversized ends the shared process, which has begun to print a blob that is too large for it.
var errOversized = lang.Errorf("the blob is too large to buffer", "blob 太大，无法缓冲")

// open asks for size and contents in one exchange, because the wait for each reply is most of the cost.
func (o *objects) open(ctx context.Context, id string) (contents io.ReadCloser, size int64, err error) {
	var data []byte
	err = o.use(ctx, func(batch *process) (err error) {
		if size, err = batch.request("contents", id); err != nil {
			return err
		}
		if size > maxBuffered {
			return errOversized
		}
		data = make([]byte, size+1) // A newline follows the contents.
		_, err = io.ReadFull(batch.out, data)
		return err
	})
	switch {
	case size > maxBuffered:
		p, err := o.start(ctx, "cat-file", "blob", id)
		if err != nil {
			return nil, 0, err
		}
		return &stream{process: p, left: size}, size, nil
	case err != nil:
		return nil, 0, err
	}
	return io.NopCloser(bytes.NewReader(data[:size])), size, nil
}

// use gives one caller at a time the process. After a failure its replies may not match the requests, so the next caller gets a
// new one.
func (o *objects) use(ctx context.Context, exchange func(*process) error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return fs.ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if o.batch == nil {
		batch, err := o.start(context.WithoutCancel(ctx), "cat-file", "--batch-command")
		if err != nil {
			return err
		}
		o.batch = batch
	}
	release := context.AfterFunc(ctx, o.batch.cancel)
	err := exchange(o.batch)
	if intact := release(); intact && err == nil {
		return nil
	}
	batch := o.batch
	o.batch = nil
	exit := batch.stop()
	if exitedWith(exit, usageStatus) {
		err = exit
	}
	return failure(ctx, "cat-file", batch.stderr.String(), err)
}

func (o *objects) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.batch != nil {
		_ = o.batch.stop() // It was told to stop, so its status says nothing.
	}
	o.batch, o.closed = nil, true
}
