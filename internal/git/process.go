package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// process is a git that is still running.
type process struct {
	cmd    *exec.Cmd
	cancel context.CancelFunc
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
}

func (p program) start(ctx context.Context, args ...string) (*process, error) {
	running, cancel := context.WithCancel(ctx)
	started := &process{cmd: p.command(running, args...), cancel: cancel}
	started.cmd.Stderr = &started.stderr
	in, inErr := started.cmd.StdinPipe()
	out, outErr := started.cmd.StdoutPipe()
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = started.cmd.Start()
	}
	if err != nil {
		cancel()
		return nil, failure(ctx, args[0], "", err)
	}
	// A fetch that git started can outlive it and hold the pipe open.
	context.AfterFunc(running, func() { _ = out.Close() })
	started.in, started.out = in, bufio.NewReaderSize(out, 64<<10)
	return started, nil
}

func (p *process) stop() error {
	p.cancel()
	return p.cmd.Wait()
}

// request sends one command and returns the size in the reply's header.
func (p *process) request(command, id string) (int64, error) {
	if _, err := fmt.Fprintln(p.in, command, id); err != nil {
		return 0, err
	}
	header, err := p.out.ReadString('\n')
	if err != nil {
		return 0, err
	}
	size, ok := strings.CutPrefix(strings.TrimSpace(header), id+" blob ")
	if !ok {
		return 0, lang.Errorf("blob %s is missing; fetch the repository again", "缺少 blob %s；请重新获取仓库", id)
	}
	return strconv.ParseInt(size, 10, 64)
}

// stream is the output of a git that prints one blob.
type stream struct {
	*process
	left int64
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.out.Read(p)
	s.left -= int64(n)
	if errors.Is(err, io.EOF) && s.left > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

func (s *stream) Close() error {
	_ = s.stop() // Closing early is allowed, and Read reports a short blob.
	return nil
}
