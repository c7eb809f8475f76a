package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// maxMessageBytes is far above the largest file that the checks parse.
const maxMessageBytes = 64 << 20

// messageStream is the protocol's framing. The library's own closes the connection at the first bad message.
type messageStream struct {
	io.WriteCloser
	reader  *bufio.Reader
	writing sync.Mutex
}

func newMessageStream(stream io.ReadWriteCloser) *messageStream {
	return &messageStream{WriteCloser: stream, reader: bufio.NewReader(stream)}
}

// WriteObject implements jsonrpc2.ObjectStream.
func (s *messageStream) WriteObject(message any) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return jsonrpc2.VSCodeObjectCodec{}.WriteObject(s.WriteCloser, message)
}

// ReadObject implements jsonrpc2.ObjectStream. It answers each bad message with an error, and reads on.
func (s *messageStream) ReadObject(message any) error {
	for {
		length, err := s.readHeader()
		if err != nil {
			return err
		}
		failure := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the message is larger than 64 MiB"}
		if length > maxMessageBytes {
			_, err = io.CopyN(io.Discard, s.reader, length)
		} else {
			body := make([]byte, length)
			if _, err = io.ReadFull(s.reader, body); err != nil {
				return err
			}
			fault := json.Unmarshal(body, message)
			if fault == nil {
				return nil
			}
			if failure.Message = fault.Error(); errors.As(fault, new(*json.SyntaxError)) {
				failure.Code = jsonrpc2.CodeParseError
			}
		}
		if err := errors.Join(err, s.WriteObject(refusal{Version: "2.0", Error: failure})); err != nil {
			return err
		}
	}
}

// refusal is the response to a message whose id cannot be read.
type refusal struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

// readHeader returns the next body's length. It skips all else, such as what is left of a message with a wrong length.
func (s *messageStream) readHeader() (int64, error) {
	length := int64(-1)
	for {
		line, err := s.reader.ReadString('\n')
		if err != nil {
			return 0, err
		}
		if _, value, found := strings.Cut(strings.ToLower(line), "content-length:"); found {
			if length, err = strconv.ParseInt(strings.TrimSpace(value), 10, 64); err != nil {
				length = -1
			}
		} else if strings.TrimSpace(line) == "" && length >= 0 {
			return length, nil
		}
	}
}
