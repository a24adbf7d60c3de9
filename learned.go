package ontokern

import (
	"sync"

	"github.com/ontokern/ontokern/internal/learn/parent"
	"github.com/ontokern/ontokern/internal/learn/suspect"
)

// learned holds models once they are needed, so that an explanation after a list does not train again.
type learned struct {
	parents  trained[parent.Model]
	suspects trained[suspect.Model]
}

// A trained model is made once, unless that fails.
type trained[M parent.Model | suspect.Model] struct {
	mutex sync.Mutex
	model *M
}

func (t *trained[M]) get(train func() (*M, error)) (*M, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.model == nil {
		model, err := train()
		if err != nil {
			return nil, err
		}
		t.model = model
	}
	return t.model, nil
}
