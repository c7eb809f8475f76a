package lsp

import (
	"context"
	"sync"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// sources reads each of the configuration's other repositories once for the whole session.
type sources struct {
	// read has the session's context, since what it returns outlives the check that asked.
	read func(service.Source) (*skill.Library, service.History, error)
	// isTyping is set while the configuration is unsaved, so that no half-typed name is fetched.
	isTyping bool
	asked    sync.Map
}

// Read implements service.Sources.
func (s *sources) Read(_ context.Context, source service.Source) (*skill.Library, service.History, error) {
	if _, wasAsked := s.asked.Load(source); s.isTyping && !wasAsked {
		return nil, nil, lang.Errorf("it is read once the configuration is saved", "保存配置之后才会读取它")
	}
	s.asked.Store(source, true)
	return s.read(source)
}
