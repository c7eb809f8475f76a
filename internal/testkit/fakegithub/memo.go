package fakegithub

import "sync"

// memo keeps answers that cost a git process. Its zero value is ready. Keys name
// objects by id, so an answer never goes stale and may serve several servers.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	value, found := m.values[key]
	m.mu.Unlock()
	if found {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		m.put(key, value)
	}
	return value, err
}

// put forgets everything now and then, so that memory stays flat.
func (m *memo[K, V]) put(key K, value V) {
	const maxEntries = 256
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) >= maxEntries {
		m.values = map[K]V{}
	}
	m.values[key] = value
}
