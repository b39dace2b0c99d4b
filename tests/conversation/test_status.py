def test_a_command_in_a_review_gets_its_reaction_there(pr):
    assert pr.review("/drafthand status").reactions == ["eyes"]
