// How this report's numbers were made.

#import "blocks.typ": *

#let method = blocks-of("appendix", "facts").first().facts
#fact-grid(method)

// For templates that word the method themselves.
#let entry(term, body) = (strong(term), body)
#let entries = method.map(fact => entry(fact.key, message(fact.value))).flatten()
#let stated(key) = method.filter(fact => fact.key == key).map(fact => message(fact.value)).join()
#let conventions = if stated("Rates") != none { entry("Rates", stated("Rates")) }
#let evidence = ("exact", "history", "replicates", "samples", "summary").map(kind => (kind, stated(upper(kind.first()) + kind.slice(1)))).to-dict() + ("none": stated("Single values"))
#let tests = (mwu: [the Mann-Whitney U test], welch: [Welch's _t_-test], ttest: [Student's _t_-test], moods: [Mood's median test])
#let test(usual) = tests.at(data.appendix.method.test, default: tests.at(usual))
#let corrections = (bh: [Benjamini-Hochberg], bonferroni: [Bonferroni], "none": [no correction])
