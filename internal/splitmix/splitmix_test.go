package splitmix

import "testing"

func TestFirstOutputFromZero(t *testing.T) {
	if got := Next(0); got != 0xe220a8397b1dcdaf {
		t.Errorf("got %#x", got)
	}
}
