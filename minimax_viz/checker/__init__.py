"""Check a learner's search: run it on many trees, shrink a failure, and name the mistake."""
