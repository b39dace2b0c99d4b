from bot.adapters.coding.processes import run_build


async def test_endless_output_keeps_its_start_and_its_end_and_says_so(tmp_path):
    build = await run_build(["seq", "100000"], tmp_path)

    assert build.output.startswith("1\n2\n")
    assert build.output.endswith("99999\n100000\n")
    assert "[388,895 bytes left out]" in build.output


async def test_output_that_is_shown_cannot_steer_a_terminal(tmp_path):
    build = await run_build(["printf", r"\033[31mred\033[0m \033]0;title"], tmp_path)

    assert build.ending == "red \ufffd]0;title"
