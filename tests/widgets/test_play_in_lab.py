from playwright.sync_api import expect

GAMES = ["mv.TicTacToe()", 'mv.ConnectFour("112233")', "mv.Nim(3, 4, 5)"]


def test_each_game_can_be_played_in_jupyterlab(lab):
    page = lab.run_cells(["import minimax_viz as mv", *(f"mv.play({game})" for game in GAMES)])
    three, four, nim = (
        page.locator(".jp-Cell").nth(n).locator(".jp-OutputArea") for n in (1, 2, 3)
    )

    three.get_by_title("Play 0").click()
    expect(three).to_contain_text("The solver played 4.")
    expect(three.locator("button.mv-O")).to_have_css("color", "rgb(213, 94, 0)")
    three.get_by_text("Show what each move is worth").click()
    expect(three.get_by_title("Play 8")).to_contain_text("draw")

    four.get_by_title("Play 4").first.click()
    expect(four).to_contain_text("You win.")
    expect(four.locator("button.mv-X")).to_have_count(4)
    four.get_by_role("button", name="Undo").click()
    # The stone's letter must go too: a button tends to keep its text when given none.
    expect(four.locator(".mv-board button", has_text="X")).to_have_count(3)

    nim.get_by_title("Play 1 from 2").click()
    expect(nim).to_contain_text("The solver played 3 from 0.")
    expect(nim.locator("button.mv-stick")).to_have_count(8)

    for output in (three, four, nim):
        board = output.locator(".mv-board").bounding_box()
        undo = output.get_by_role("button", name="Undo").bounding_box()
        assert output.bounding_box()["height"] < 450
        assert board["x"] + board["width"] <= undo["x"] < 1366 - undo["width"]
