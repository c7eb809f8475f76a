// Package models asks outside models for help. It gets embeddings and judgements from OpenAI-compatible services, and keeps them on disk.
package models

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const (
	batchSize = 64
	// A local model may have to load first.
	batchTime      = time.Minute
	maxReplyLength = 64 << 20
)

type client struct {
	endpoint, model, key string
	cache                cache
}

// Embedder gives a vector for each text.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// FromEnvironment returns nil unless SKILLSTEWARD_EMBED_URL is set. The settings never come
// from a repository, which could otherwise send the key wherever it liked.
func FromEnvironment(getenv func(string) string) Embedder {
	base := strings.TrimSpace(getenv("SKILLSTEWARD_EMBED_URL"))
	if base == "" {
		return nil
	}
	model := cmp.Or(getenv("SKILLSTEWARD_EMBED_MODEL"), "bge-m3")
	return &client{strings.TrimSuffix(base, "/") + "/embeddings", model, getenv("SKILLSTEWARD_EMBED_KEY"), newCache("embeddings", model)}
}

// Embed asks only for the texts that the cache lacks.
func (c *client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	var missing []int
	for i, text := range texts {
		if vectors[i] = c.cache.read(text); !isUsable(vectors[i]) {
			missing = append(missing, i)
		}
	}
	for batch := range slices.Chunk(missing, batchSize) {
		input := make([]string, len(batch))
		for j, i := range batch {
			input[j] = texts[i]
		}
		fresh, err := c.request(ctx, input)
		if err != nil {
			return nil, lang.Errorf("%v; check SKILLSTEWARD_EMBED_URL, _MODEL and _KEY", "%v；请检查 SKILLSTEWARD_EMBED_URL、_MODEL 和 _KEY", err)
		}
		for j, i := range batch {
			vectors[i] = fresh[j]
			c.cache.write(texts[i], fresh[j])
		}
	}
	if !haveOneLength(vectors) {
		return nil, lang.Errorf("the model's vectors have changed in length; delete %s", "模型的向量长度变了；请删除 %s", c.cache.dir)
	}
	return vectors, nil
}

func (c *client) request(ctx context.Context, texts []string) ([][]float32, error) {
	ctx, stop := context.WithTimeout(ctx, batchTime)
	defer stop()
	response, err := post(ctx, c.endpoint, c.key, struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{c.model, texts})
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
