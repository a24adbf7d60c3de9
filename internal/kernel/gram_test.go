package kernel

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/testenv"
)

func firstRows(n int) []int32 {
	rows := sparse.UpTo[int32](n)
	return rows
}

func TestBlocksMatchSingleValues(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, size := range [][2]int{{1, 0}, {3, 1}, {16, 64}, {37, 65}, {150, 200}, {131, 20000}} {
		n := size[0]
		k := DL{randomPlanes(random, n, size[1]), []float64{1, 2.5}[n%2], nil}
		for i := 0; i < n && n%3 == 0; i++ {
			k.Identity = append(k.Identity, random.Int32N(5))
		}
		rows, want := firstRows(n), make([]float32, n)
		random.Shuffle(n, func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		gram, err := Gram(t.Context(), k, rows, make([]float32, n*n))
		for i := 0; i < n && err == nil; i++ {
			k.Values(rows[i], rows, want)
			for j := range n {
				if got := gram.Entries[i*n+j]; math.Abs(float64(got-want[j])) > 1e-6 {
					t.Fatalf("size %v: got %v at %d, %d, want %v", size, got, i, j, want[j])
				}
			}
		}
		visited := 0
		if err := Rows(t.Context(), k, n, func(a int, row []float64) error {
			for b, got := range row {
				if visited++; got != k.Value(int32(a), int32(b)) {
					return fmt.Errorf("got %v at %d, %d", got, a, b)
				}
			}
			return nil
		}); err != nil || visited != n*n {
			t.Errorf("size %v: %d values, %v", size, visited, err)
		}
	}
}

// NumPy gets the easy case: it only multiplies, and leaves out the ½ + ·/2m. Both write to memory that
// they have used before.
const numpyGram = `
import sys, time, numpy
n, m = map(int, sys.argv[1:])
x = numpy.frombuffer(sys.stdin.buffer.read(), numpy.int8).reshape(n, m).astype(numpy.float32)
out, best = numpy.ones((n, n), numpy.float32), 1e9
for _ in range(3):
    start = time.perf_counter()
    numpy.matmul(x, x.T, out=out)
    best = min(best, time.perf_counter() - start)
print(best, sum(0.5 + float(out[i, i * 7 % n]) / (2 * m) for i in range(n)))
`

func BenchmarkGram(b *testing.B) {
	const n, m = 20_000, 1024
	k, dense := DL{randomPlanes(rand.New(rand.NewPCG(1, 1)), n, m), 1, nil}, make([]byte, n*m)
	for at := range dense {
		dense[at] = byte(k.At(int32(at/m), at%m))
	}
	peer := exec.Command(testenv.Python(b, "numpy"), "-c", numpyGram, fmt.Sprint(n), fmt.Sprint(m))
	peer.Stdin = bytes.NewReader(dense)
	answer, err := peer.Output()
	var theirs, want, got float64
	if _, scanErr := fmt.Sscan(string(answer), &theirs, &want); err != nil || scanErr != nil {
		b.Fatal(err, scanErr)
	}
	out, ours := make([]float32, n*n), time.Hour
	for b.Loop() {
		for range 3 {
			start := time.Now()
			if _, err := Gram(b.Context(), k, firstRows(n), out); err != nil {
				b.Fatal(err)
			}
			ours = min(ours, time.Since(start))
		}
	}
	for i := range n {
		got += float64(out[i*n+i*7%n])
	}
	if math.Abs(got-want) > 1e-3 {
		b.Errorf("the sample sums to %v, and NumPy's to %v", got, want)
	}
	b.ReportMetric(float64(ours), "ns/op")
	b.ReportMetric(theirs/ours.Seconds(), "times-faster")
}
