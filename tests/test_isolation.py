from pathlib import Path


def test_two_tests_can_each_write_a_module_of_the_same_name(pytester):
    pytester.makeconftest(Path(__file__).with_name("conftest.py").read_text(encoding="utf-8"))
    pytester.makepyfile("""
        import sys, pytest

        @pytest.mark.parametrize("number", [1, 2])
        def test_import(tmp_path, number):
            (tmp_path / "mine.py").write_text(f"number = {number}")
            sys.path.append(str(tmp_path))
            assert __import__("mine").number == number
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=2)
