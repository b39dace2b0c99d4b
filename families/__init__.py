"""What a specification is: schemas, rules, references, edits and coherence. No I/O."""
