package checks

import (
	"context"
	"io/fs"
	"testing"

	"github.com/skillsteward/skillsteward/checks/examples"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
)

// elsewhere serves a tree as every source, and as pull request 7.
type elsewhere struct{ tree fs.FS }

func (e elsewhere) Read(ctx context.Context, _ service.Source) (*skill.Library, service.History, error) {
	lib, err := skill.Load(ctx, e.tree, skill.Options{})
	return lib, nil, err
}

func (e elsewhere) Proposals(context.Context) ([]service.Proposal, error) {
	return []service.Proposal{{Number: 7, Added: e.tree}}, nil
}

func exampleServices(t *testing.T, stages map[string][]examples.File) (services service.Set) {
	t.Helper()
	if files := stages["source"]; files != nil {
		services.Sources = elsewhere{exampleTree(t, files)}
	}
	if files := stages["pending"]; files != nil {
		services.Pending = elsewhere{exampleTree(t, files)}
	}
	return services
}
