package text

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"MRIScan": "mri scan", "has_a_co-author": "has a co author", "Crohn's disease (type 2b)": "crohn disease type 2 b",
		"2ndRib": "2nd rib", "CD4+ RNAs": "cd 4 + rnas", "Straße_Élan": "strasse elan", "心脏瓣膜": "心脏 脏瓣 瓣膜", "हृदय रोग": "हृदय रोग", " - ": "",
	} {
		if got := strings.Join(Split(name), " "); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestIsSerial(t *testing.T) {
	for local, want := range map[string]bool{
		"C0001": true, "T42": true, "GO_0008150": true, "123": true, "genid6381": true, "550e8400-e29b-41d4-a716-446655440000": true,
		"Type2Diabetes": false, "MP3": false, "X": false, "WinterOlympics2022": false, "concept_007": true,
	} {
		if IsSerial(local) != want {
			t.Errorf("%q: want %v", local, want)
		}
	}
}

func TestRelativesShareARootButOnlyPluralsASingular(t *testing.T) {
	if Singular("reviewers") != "reviewer" || Root("reviewers") != Root("review") || Root("second") != Root("2nd") {
		t.Errorf("got %q, %q and %q", Singular("reviewers"), Root("reviewers"), Root("second"))
	}
}
