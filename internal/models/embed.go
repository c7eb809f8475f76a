package models

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	batchSize   = 64
	longestText = 2000
	// A local model may have to load first.
	batchTime      = time.Minute
	maxReplyLength = 64 << 20
)

type embedder struct {
	service
	cache cache
}

// Embedder gives a vector for each text. It sends only the start of a long one, and masks credentials.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// EmbedderFromEnvironment returns nil unless SKILLSTEWARD_EMBED_URL is set.
func EmbedderFromEnvironment(getenv func(string) string) Embedder {
	s, isSet := serviceFrom(getenv, "SKILLSTEWARD_EMBED", "/embeddings")
	if !isSet {
		return nil
	}
	s.model = cmp.Or(s.model, "bge-m3")
	return &embedder{s, newCache("embeddings", s.model)}
}

// Embed asks only for the texts that the cache lacks.
func (e *embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	texts, vectors := slices.Clone(texts), make([][]float32, len(texts))
	var missing []int
	for i := range texts {
		texts[i] = outgoing(texts[i], longestText)
		if vectors[i] = e.cached(texts[i]); !isUsable(vectors[i]) {
			missing = append(missing, i)
		}
	}
	for batch := range slices.Chunk(missing, batchSize) {
		input := make([]string, len(batch))
		for j, i := range batch {
			input[j] = texts[i]
		}
		fresh, err := e.request(ctx, input)
		if err != nil {
			return nil, e.withAdvice(err)
		}
		for j, i := range batch {
			vectors[i] = fresh[j]
			e.keep(texts[i], fresh[j])
		}
	}
	if !haveOneLength(vectors) {
		return nil, lang.Errorf("the model's vectors have changed in length; delete %s", "模型的向量长度变了；请删除 %s", e.cache.dir)
	}
	return vectors, nil
}

func (e *embedder) request(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, stop := context.WithTimeout(ctx, batchTime)
	defer stop()
	response, err := e.post(ctx, struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{e.model, texts})
	if err != nil {
		return nil, withoutAddress(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response.StatusCode)
	}
	return decode(io.LimitReader(response.Body, maxReplyLength), texts)
}

// withoutAddress keeps a private address out of a message that may be posted in public.
func withoutAddress(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok && failure.Timeout() {
		return lang.Errorf("the service did not answer within a minute", "服务在一分钟内没有响应")
	}
	return errUnreachable
}

func decode(body io.Reader, texts []string) ([][]float32, error) {
	var reply struct {
		Data []struct {
			Index     *int      `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	nonsense := lang.Errorf("the service's answer is not one embedding for each text", "服务的回答不是每段文本各一个向量")
	if json.NewDecoder(body).Decode(&reply) != nil || len(reply.Data) != len(texts) {
		return nil, nonsense
	}
	vectors := make([][]float32, len(texts))
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i < 0 || i >= len(vectors) || vectors[i] != nil || !isUsable(item.Embedding) {
			return nil, nonsense
		}
		vectors[i] = item.Embedding
	}
	// One answer for everything would make every pair a duplicate.
	const tooManyAlike = 8
	constant := len(vectors) >= tooManyAlike && !slices.ContainsFunc(vectors, func(v []float32) bool { return !slices.Equal(v, vectors[0]) })
	if constant || !haveOneLength(vectors) {
		return nil, nonsense
	}
	return vectors, nil
}

func isUsable(vector []float32) bool {
	return len(vector) > 1 && slices.ContainsFunc(vector, func(x float32) bool { return x != 0 })
}

func haveOneLength(vectors [][]float32) bool {
	return !slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != len(vectors[0]) })
}

// cached reads a vector, which is stored as little-endian floats.
func (e *embedder) cached(text string) []float32 {
	content := e.cache.load(text)
	vector := make([]float32, len(content)/4)
	_, _ = binary.Decode(content, binary.LittleEndian, vector)
	return vector
}

func (e *embedder) keep(text string, vector []float32) {
	if content, err := binary.Append(nil, binary.LittleEndian, vector); err == nil {
		e.cache.store(text, content)
	}
}
