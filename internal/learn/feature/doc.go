// Package feature grows a committee from the data: it describes each individual by the classes, values, words
// and links that are found within three steps of it.
//
// Features are evaluated by look-up in a [Graph] of what is stated or derived. An individual that lacks a
// feature is not thereby proved to be outside it. A [Space] lists the features of one individual, and an
// [Evaluator] the individuals of one feature.
package feature
