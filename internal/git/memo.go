package git

import "sync"

// memo keeps a few answers that each cost a process. Its zero value is ready.
type memo[Key comparable, Value any] struct {
	mu     sync.Mutex
	values map[Key]Value
}

// maxMemos holds the commits of one review, and keeps a walk through history from filling memory.
const maxMemos = 4

// get remembers only success. Its callers share the value, so none may change it.
func (m *memo[Key, Value]) get(key Key, ask func() (Value, error)) (Value, error) {
	m.mu.Lock()
	value, known := m.values[key]
	m.mu.Unlock()
	if known {
		return value, nil
	}
	value, err := ask()
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.values == nil || len(m.values) == maxMemos {
			m.values = map[Key]Value{}
		}
		m.values[key] = value
	}
	return value, err
}

func (m *memo[Key, Value]) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.values = nil
}
