package svm

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ontokern/ontokern/internal/sparse"
	"github.com/ontokern/ontokern/internal/testenv"
)

// peerData writes the examples in the sparse text format of LIBSVM and LIBLINEAR.
func peerData(tb testing.TB, x *sparse.Matrix[float32], examples []Labelled) string {
	var text strings.Builder
	for _, e := range examples {
		fmt.Fprint(&text, e.Label)
		columns, values := x.Row(int(e.Row))
		for k, c := range columns {
			fmt.Fprintf(&text, " %d:%g", c+1, values[k])
		}
		text.WriteByte('\n')
	}
	path := filepath.Join(tb.TempDir(), "data")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func peer(tb testing.TB, program, flags string, files ...string) (string, time.Duration) {
	command := exec.Command(testenv.Peer(tb, program), append(strings.Fields(flags), files...)...)
	out, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out), command.ProcessState.UserTime()
}

func objective(out string) float64 {
	return must(strconv.ParseFloat(regexp.MustCompile(`(?:obj|Objective value) = ([-0-9.]+)`).FindStringSubmatch(out)[1], 64))
}

func disagreements(tb testing.TB, program, data, model string, examples []Labelled, ours func(int32) int) (count int) {
	peer(tb, program, "", data, model, data+".out")
	for i, label := range strings.Fields(string(must(os.ReadFile(data + ".out")))) {
		if label != strconv.Itoa(ours(examples[i].Row)) {
			count++
		}
	}
	return count
}

const quadraticFlags = "-t 1 -d 2 -g 1 -r 1 "

func TestAgreesWithLIBSVM(t *testing.T) {
	for _, labels := range []int{2, 3} {
		x, all := sample(7, 900, 20, 5, labels)
		train, test := all[:600], all[600:]
		data := peerData(t, x, train)
		out, _ := peer(t, "svm-train", quadraticFlags+"-c 2 -w0 3 -e 0.00001", data, data+".model")
		for i := range train {
			if train[i].Label == 0 {
				train[i].Weight = 3
			}
		}
		c := must(TrainClassifier(t.Context(), quadratic{x}, train, Parameters{C: 2, Tolerance: 1e-5}))
		if labels == 2 && !near(c.Models[0].Objective, objective(out), 1e-5) {
			t.Errorf("objective %v, LIBSVM has %v", c.Models[0].Objective, objective(out))
		}
		// Three labels can tie, which LIBSVM breaks by their order in the file.
		ours := func(row int32) int { return c.Classify(quadratic{x}, row) }
		if n := disagreements(t, "svm-predict", peerData(t, x, test), data+".model", test, ours); n > 6*(labels-2) {
			t.Errorf("%d labels: %d predictions differ", labels, n)
		}
	}
}

func TestAgreesWithLIBLINEAR(t *testing.T) {
	x, all := sample(8, 1500, 100, 8, 2)
	train, test := all[:1000], all[1000:]
	data := peerData(t, x, train)
	out, _ := peer(t, "liblinear-train", "-s 1 -c 0.5 -B 1 -e 0.001", data, data+".model")
	m := must(TrainLinear(t.Context(), x, binary(train), LinearParameters{C: 0.5, Bias: 1, Tolerance: 1e-3}))
	if !near(m.Objective, objective(out), 1e-4) {
		t.Errorf("objective %v, LIBLINEAR has %v", m.Objective, objective(out))
	}
	ours := func(row int32) int {
		if m.Decide(x.Row(int(row))) > 0 {
			return 0
		}
		return 1
	}
	if n := disagreements(t, "liblinear-predict", peerData(t, x, test), data+".model", test, ours); n > 1 {
		t.Errorf("%d predictions differ", n)
	}
}

// beside times ours, and reports how it compares with the peer's time less that of a run that only reads the file.
func beside(b *testing.B, program, flags, data string, ours func() float64) {
	out, whole := peer(b, program, flags, data, data+".model")
	_, reading := peer(b, program, flags+" -e 1000", data, data+".model")
	var got float64
	for b.Loop() {
		got = ours()
	}
	b.ReportMetric((whole-reading).Seconds()*float64(b.N)/b.Elapsed().Seconds(), "times-faster")
	b.ReportMetric(got/objective(out), "objective-ratio")
}

func BenchmarkTrain(b *testing.B) {
	x, all := sample(1, 5000, 50, 8, 2)
	beside(b, "svm-train", quadraticFlags+"-c 1 -m 64", peerData(b, x, all), func() float64 {
		return must(Train(b.Context(), quadratic{x}, binary(all), Parameters{C: 1})).Objective
	})
}

func BenchmarkTrainLinear(b *testing.B) {
	x, all := sample(1, 100_000, 5000, 30, 2)
	beside(b, "liblinear-train", "-s 1 -c 1 -B 1 -e 0.01", peerData(b, x, all), func() float64 {
		return must(TrainLinear(b.Context(), x, binary(all), LinearParameters{C: 1, Bias: 1, Tolerance: 0.01})).Objective
	})
}
