package web_test

import "testing"

func TestPage(t *testing.T) {
	inBrowsers(t, map[string]func(*testing.T, *browser){
		"review by keyboard":            reviewByKeyboard,
		"tabs follow each other":        tabsFollowEachOther,
		"undo restores all":             undoRestoresTheWholeDecision,
		"one row for one click":         oneRowForOneClick,
		"counts are those of the lists": countsAreThoseOfTheLists,
		"rival matches":                 rivalMatches,
		"own statements":                ownStatements,
		"a request reaches the file":    aRequestReachesTheFile,
		"long lists and rounds":         longListsAndRounds,
		"back and reload":               backAndReload,
		"the token":                     exploreWithAToken,
		"completion":                    completion,
		"the map":                       theMap,
		"clashes and empty classes":     clashesAndEmptyClasses,
		"every view":                    everyView,
		"without individuals":           withoutIndividuals,
		"markup stays text":             markupStaysText,
	})
}
