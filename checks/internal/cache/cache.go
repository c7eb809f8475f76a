// Package cache keeps what was computed from the content of files, so that a later run over
// another state of the tree repeats only the work on what differs.
package cache

import "sync"

// Cache holds the values that the last finished run used, and those of the runs since.
// The zero value is empty, and a nil Cache keeps nothing. It is safe for concurrent use.
type Cache struct {
	mu                sync.Mutex
	current, previous map[any]any
}

// typedKey keeps equal keys for different types of value apart.
type typedKey[K comparable, V any] struct{ key K }

// Get returns the value that was put under a key. The key must cover all that the value depends on.
func Get[V any, K comparable](c *Cache, key K) (value V, found bool) {
	if c == nil {
		return value, false
	}
	c.mu.Lock()
	value, found = c.current[typedKey[K, V]{key}].(V)
	kept := found
	if !found {
		value, found = c.previous[typedKey[K, V]{key}].(V)
	}
	c.mu.Unlock()
	if found && !kept {
		Put(c, key, value)
	}
	return value, found
}

// Put stores a value, which nobody may change afterwards.
func Put[V any, K comparable](c *Cache, key K, value V) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == nil {
		c.current = make(map[any]any, len(c.previous))
	}
	c.current[typedKey[K, V]{key}] = value
}

// Compute returns the value under a key, and computes it if there is none.
func Compute[V any, K comparable](c *Cache, key K, compute func() V) V {
	value, found := Get[V](c, key)
	if !found {
		value = compute()
		Put(c, key, value)
	}
	return value
}

// Sweep forgets what was not used since the last sweep.
func Sweep(c *Cache) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.previous, c.current = c.current, nil
}
