package suggest

import (
	"context"
	"math"

	"github.com/skillsteward/skillsteward/internal/models"
)

// Cosines between these two are spread over the scores from 0 to 1. They are an estimate for bge-m3, not measured.
const unrelatedCosine, sameCosine = 0.42, 0.75

// blendEmbeddings averages each score with how near the skill's summary is to the task. On failure it changes nothing.
func blendEmbeddings(ctx context.Context, embedder models.Embedder, task string, candidates []Candidate) error {
	texts := []string{task}
	for _, c := range candidates {
		texts = append(texts, c.Skill.Name()+"\n"+c.Skill.Description())
	}
	vectors, err := embedder.Embed(ctx, texts)
	if err != nil {
		return err
	}
	asked := vectors[0]
	for i, offered := range vectors[1:] {
		cosine := dot(asked, offered) / math.Sqrt(dot(asked, asked)*dot(offered, offered))
		nearness := min(max((cosine-unrelatedCosine)/(sameCosine-unrelatedCosine), 0), 1)
		candidates[i].Score = (candidates[i].Score + nearness) / 2
	}
	return nil
}

func dot(a, b []float32) (sum float64) {
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}
