package review

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// recall opens the model that an earlier start learned from the same input and decisions. It returns the function
// that keeps a newly learned one. Each decisions file has one place for each kind. A fault only costs the time to learn.
func (r *Review) recall(ctx context.Context, p *proposal.Proposer, next *round) (keep func()) {
	if r.options.Cache == "" || p.Open == nil {
		return func() {}
	}
	digest := sha256.New()
	fmt.Fprintln(digest, r.options.Fingerprint)
	for _, c := range next.learner.Decided {
		fmt.Fprintln(digest, c.Denied, owl.Text(c.Axiom))
	}
	decisions, _ := filepath.Abs(r.options.Decisions)
	path, head := filepath.Join(r.options.Cache, fmt.Sprintf("%x.%s", sha256.Sum256([]byte(decisions)), p.Kind)), fmt.Sprintf("%x\n", digest.Sum(nil))
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		stored := bufio.NewReader(file)
		if line, _ := stored.ReadString('\n'); line == head && next.learner.OpenModel(ctx, p, stored) == nil {
			return func() {}
		}
	}
	return func() {
		_ = os.MkdirAll(r.options.Cache, 0o700)
		file, err := os.CreateTemp(r.options.Cache, ".part-*")
		if err != nil {
			return
		}
		defer os.Remove(file.Name())
		if _, err = file.WriteString(head); err == nil {
			err = next.learner.SaveModel(ctx, p, file)
		}
		if file.Close() == nil && err == nil {
			_ = os.Rename(file.Name(), path)
		}
	}
}
