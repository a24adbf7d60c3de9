package parallel

import "sync"

// A Cached value is computed once, unless that fails. Goroutines may share it.
type Cached[T any] struct {
	mutex sync.Mutex
	value T
	done  bool
}

// Get returns the value, which it computes on the first call.
func (c *Cached[T]) Get(compute func() (T, error)) (value T, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.done {
		c.value, err = compute()
		c.done = err == nil
	}
	return c.value, err
}
