//! Text around games and among their moves, as mail and forums leave it.

use piecewise_quick_tests::bundled;
use piecewise_records::Record;
use piecewise_runtime::Game;

use crate::{SPANISH, SPANISH_MOVES, chess, finals, only, resaved, warned_lines};

const TAGGED: &str = "[Event \"e\"]\n[Site \"s\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 *";

#[test]
fn a_title_and_a_wrapper_are_passed_over() {
    let titled = only(&chess(), include_str!("data/title.pgn"));
    assert_eq!(titled.warnings(), ["line 1: passed over `My best game`"]);
    assert_eq!((titled.tag("Event"), titled.as_match().moves().len()), (Some("Club night"), 4));
    let wrapped = only(&chess(), include_str!("data/forum_wrapper.pgn"));
    assert_eq!(wrapped.warnings(), ["line 1: passed over `[pgn]`", "line 3: passed over `[/pgn]`"]);
}

#[test]
fn no_line_of_prose_is_a_game_or_spoils_one() {
    for prose in [
        "Subject: Re: [chess] 1. e4 e5 2. f4 (a gambit)",
        "Date: Mon, 1 Jan 2001 12:30:00 +0100",
        "Hello :) here is \"my game; enjoy {it",
        "{ never closed",
        "(never closed",
        "1. Open the attachment",
        "1. e4 is the move that I like best",
        "e4 was his choice",
        "1. Round 2",
        "He won with 1. e4 and a gambit, 1-0",
        "1. e4 {my move} is all that I know",
        "1. Ann - Ben 1-0",
        "12.05.2001",
        "1.5.2001",
        "2001-05-03 12:30",
        "3rd round, board 2",
        "I won 1-0 yesterday",
        "1-0",
        "[Forwarded from Ann]",
        "[quote=\"Ann\"]",
        "<pre>",
        "```pgn",
        "-----",
        "-- ",
        "Партия 1",
    ] {
        for game in [TAGGED, &format!("{SPANISH_MOVES} *")] {
            let text = format!("{prose}\n\n{game}\n\n{prose}\n\n{game}\n{prose}\n");
            assert_eq!(finals(&chess(), &text), [SPANISH; 2], "{text}");
            let lines = game.lines().count();
            let warned: Vec<_> = Record::read(&chess(), text.as_bytes())
                .flatten()
                .map(|record| warned_lines(&record))
                .collect();
            assert_eq!(warned, [vec![1], vec![lines + 4, 2 * lines + 6]], "{text}");
        }
    }
}

#[test]
fn a_paragraph_gets_one_warning() {
    let record =
        only(&chess(), format!("From: Ann\nTo: Ben\nCc: Cy\n\nHello\n{TAGGED} White wins"));
    assert_eq!(
        record.warnings(),
        [
            "line 1: passed over `From: Ann` and the lines after it",
            "line 5: passed over `Hello`",
            "line 9: passed over `White wins`"
        ]
    );
}

#[test]
fn a_game_may_begin_within_a_line() {
    for text in [
        format!("Look: [pgn]{SPANISH_MOVES}[/pgn] What now? 4. Ba4 comes to mind"),
        format!("Look: ```{SPANISH_MOVES}``` What now? 4. Ba4 comes to mind"),
        format!("Game 11. Here it is: {SPANISH_MOVES}"),
        "It went 1.e4 e5 2.Nf3 Nc6 3.Bb5".into(),
        format!("Game 1 {TAGGED}"),
        format!("[PGN height=500]{TAGGED}[/PGN]"),
        TAGGED.replace('\n', "<br>\n"),
    ] {
        let record = only(&chess(), &text);
        assert_eq!(
            (record.as_match().state().position().as_str(), warned_lines(&record)[0]),
            (SPANISH, 1)
        );
    }
    assert_eq!(resaved("It ended 1. e4 1-0"), "1. e4 1-0");
}

#[test]
fn mail_may_quote_and_wrap_a_game() {
    let text = "Ann wrote:\n> > [Event \"A long\n> > name\"]\n>\n> 1. e4 {the\n> best} e5 2.\n> Nf3 Nc6 3. Bb5 *";
    let record = only(&chess(), text);
    assert_eq!((record.tag("Event"), warned_lines(&record)), (Some("A long name"), vec![1, 2, 2]));
    assert_eq!(resaved(text), "1. e4 {the best} 1... e5 2. Nf3 Nc6 3. Bb5 *");
    assert_eq!(resaved("1. e4 {two\n> one}"), "1. e4 {two > one} *");
    assert_eq!(warned_lines(&only(&chess(), "1. e4\n> e5")), [2]);
}

#[test]
fn prose_among_the_moves_becomes_a_comment() {
    let record = only(&chess(), include_str!("data/resigns.pgn"));
    assert_eq!(record.warnings(), ["line 6: passed over `Black resigns`"]);
    for (text, saved) in [
        (include_str!("data/resigns.pgn"), "1. e4 e5 2. Nf3 Nc6 {Black resigns} 1-0"),
        ("1. e4 e5 2. resigns 0-1", "1. e4 e5 {resigns} 0-1"),
        ("1. e4 I resign :( 1-0", "1. e4 {I resign :(} 1-0"),
        ("1. e4 e5\nand White won in 45.", "1. e4 e5 {and White won in 45.} *"),
        ("1. e4 e5 Black resigns, for 2. Qh5 wins", "1. e4 e5 {Black resigns, for 2. Qh5 wins} *"),
        ("1. e4 e5 very solid 2. Nf3", "1. e4 e5 {very solid} 2. Nf3 *"),
        ("1. e4 e5 solid 2.Nf3", "1. e4 e5 {solid} 2. Nf3 *"),
        ("1. e4 best by test e5 2. Nf3", "1. e4 {best by test} 1... e5 2. Nf3 *"),
        ("1. e4 sharp {very} (1. d4) e5", "1. e4 {sharp} {very} (1. d4) 1... e5 *"),
        ("1. e4 sharp (1. d4) e5", "1. e4 {sharp} (1. d4) 1... e5 *"),
        ("1. e4 [diagram 1] e5", "1. e4 {[diagram 1]} 1... e5 *"),
        ("1. e4 e5 well played [/pgn] Bye", "1. e4 e5 {well played} *"),
        ("1. e4 [] e5", "1. e4 {[]} 1... e5 *"),
        ("1. e4 e5 сдался", "1. e4 e5 {сдался} *"),
        ("1. e4 e5Resigns", "1. e4 e5 {Resigns} *"),
        (
            "1. e4 e5\n\n-- \nAnn, tel. 555-1234\nI won 1-0 once",
            "1. e4 e5 {Ann, tel. 555-1234} {I won 1-0 once} *",
        ),
        ("[Event \"x\"]\n\nNotes by Ann\n\n1. e4", "{Notes by Ann} 1. e4 *"),
        (
            "[Event \"x\"]\nRapid game\n[Site \"y\"]\n[draft 2]\n[b]\n[Round \"1\"] 1. e4",
            "{Rapid game} {[draft 2]} 1. e4 *",
        ),
    ] {
        assert_eq!(resaved(text), saved);
        assert!(!only(&chess(), text).warnings().is_empty(), "{text}");
    }
}

#[test]
fn a_mistyped_move_is_never_taken_for_prose() {
    for (text, named) in [
        ("1. e4 e5 2. Nf3 Ncs 3. Bb5 *", "Black's move 2 (ply 4), `Ncs`"),
        ("1. e4 e5 2. banana *", "White's move 2 (ply 3), `banana`"),
        ("1. e4 e5 2. Nf3 oops Nc6 *", "`oops`"),
        ("1. e4 Nx6 resigns", "`Nx6`"),
        ("1. e4 Sf6", "`Sf6`"),
        ("1. e4 Кf6 resigns", "`Кf6`"),
        ("1. e4 Qxf", "`Qxf`"),
        ("1. e4 O-O-O", "`O-O-O`"),
        ("1. e4 0-0", "`0-0`"),
        ("1. e4 pass", "`pass`"),
        ("1. e4 zz", "`zz`"),
        ("1. e4 e5\n\nNf9 Nc6", "`Nf9`"),
        ("1. Ke3 *", "`Ke3`"),
        ("1. banana e5 2. Nf3 *", "`banana`"),
        ("e5 e4 *", "`e5`"),
        ("e5 2. Nf3", "`e5`"),
        ("23. Qd4 Nf6", "`Qd4`"),
        ("23. Qd4 1-0", "`Qd4`"),
    ] {
        let found = finals(&chess(), text);
        assert!(matches!(&found[..], [error] if error.contains(named)), "{text}: {found:?}");
    }
    assert!(finals(&bundled("tictactoe"), "1. b2 foo 2. a1")[0].contains("`foo`"));
    assert!(finals(&bundled("connectfour"), "1. d h wins")[0].contains("`h`"));
    assert!(
        finals(&bundled("chess2"), "1. Classic Classic 2. e4 Challenge")[0].contains("`Challenge`")
    );
}

#[test]
fn one_bad_game_never_costs_the_others() {
    let untagged = format!("{SPANISH_MOVES} *");
    for (bad, complaint) in [
        ("1. e4 e5\n2. Ke3 Nc6 1-0", "line 2: White's move 2 (ply 3), `Ke3`"),
        ("1. e4 e5 2. Ke3 (2. d4 1-0) 0-0 3. a3", "line 1: White's move 2"),
        ("1. e4 e5 2. Ke3 (2. d4", "line 1: White's move 2"),
        ("1. e4 Ke3 (1. d4) 1... a6", "line 1: Black's move 1"),
        ("1. e4 {oops", "line 1: this comment has no closing `}`"),
        ("1. e4\n(1. d4", "line 2: this variation has no closing `)`"),
        ("1. e4 (1. d4 d5 2. c4 *", "line 1: this variation has no closing `)`"),
        ("1. e4 (1. d5 (1. c4)", "line 1: this variation has no closing `)`"),
        ("1. e4 (1. d5 \"e5)", "line 1: this quotation has no closing"),
        ("[Site \"x\" y\n1. e4", "line 1: the tag `Site` does not end in"),
        ("1. e4 ) e5", "line 1: this `)` closes nothing"),
        ("1. e4 } e5", "line 1: this `}` closes nothing"),
        ("1. e4 \"e5", "line 1: this quotation has no closing `\"`"),
        ("[Site \"x\n[White \"y\"]\n\n1. e4", "line 1: the tag `Site` does not end in `\"]`"),
        ("[Site \"x\"]\n[FEN \"8/8\"]\n\n1. e4 *", "line 2: bad FEN tag"),
        (
            "[Site \"x\"]\n[Variant \"Atomic\"]\n1. e4",
            "line 2: this is a record of `Atomic`, not of Chess",
        ),
    ] {
        for good in [TAGGED, &untagged, &untagged.replace("e5", "{a comment} e5")] {
            let found = finals(&chess(), format!("{bad}\n\n{good}\n\n{good}"));
            assert!(
                found[0].starts_with(complaint) && found[1..] == [SPANISH; 2],
                "{bad}: {found:?}"
            );
        }
    }
    for bad in [
        "1. e4 {oops 1-0\n",
        "1. e4 (1. d4 1-0\n",
        "1. e5 (1. d4 1-0\n",
        "1. e5 1-0 ",
        "1. e5 e4 2. d4 ",
    ] {
        assert_eq!(finals(&chess(), format!("{bad}{untagged}"))[1..], [SPANISH], "{bad}");
    }
    assert_eq!(finals(&chess(), "1. e5 * e4 e5 Nf3 Nc6 Bb5")[1..], [SPANISH]);
}

#[test]
fn what_is_left_of_a_bad_game_is_not_another() {
    for rest in [
        "(1. d4 1-0) d5 2. c4 *",
        "(1. d4 d5 2. c4) 1. e5 2. Nf3 *",
        "(1. d4 $1 1) d5 2. c4 * d4 *",
        "2) d4 1) d4 *",
    ] {
        let found = finals(&chess(), format!("1. e5 {rest}"));
        assert_eq!(found.len(), 1 + usize::from(rest.ends_with("d4 *")), "{rest}: {found:?}");
    }
    assert_eq!(finals(&chess(), format!("d4 {{c}} 1. d5\n\n{SPANISH_MOVES}"))[1..], [SPANISH]);
}

#[test]
fn games_are_told_apart_without_results() {
    let found = finals(
        &chess(),
        format!(
            "[White \"a\"]\n\n[White \"b\"]\n1. d4\n[Event \"c\"][Event \"d\"] d4 d5\n{SPANISH_MOVES}"
        ),
    );
    assert_eq!((found.len(), found[4].as_str()), (5, SPANISH));
    assert_eq!(
        finals(&chess(), "[Event \"x\"]\n\n[Site \"y\"]\n\n1. e4 {c} 1. e5 2. Nf3 Nc6 3. Bb5"),
        [SPANISH]
    );
}

#[test]
fn a_first_move_after_a_round_or_a_blank_line_begins_another_game() {
    for before in ["d4 d5", "1. d4 d5", "1. d4 d5 2. c4"] {
        assert_eq!(finals(&chess(), format!("{before} {SPANISH_MOVES}"))[1..], [SPANISH]);
    }
    assert_eq!(finals(&chess(), format!("1. d4 resigns\n\n{SPANISH_MOVES}"))[1..], [SPANISH]);
    assert_eq!(resaved("1. e4\n\n1. ... e5\n\n2. d4"), "1. e4 e5 2. d4 *");
    assert_eq!(
        resaved("1. e4 (\n\n1. d4 d5 (\n1... f5) (\n1. e6))"),
        "1. e4 (1. d4 d5 (1... f5) (1... e6)) *"
    );
    assert_eq!(
        finals(&chess(), format!("[pgn][FEN \"{SPANISH}\"][/pgn]\n").repeat(2)),
        [SPANISH; 2]
    );
}

#[test]
fn a_comment_may_quote_a_game() {
    let quoted = "1. e4 {compare\n\n[Event \"x\"]\n\n1. d4 1-0\n} e5";
    assert_eq!(resaved(quoted), "1. e4 {compare [Event \"x\"] 1. d4 1-0} 1... e5 *");
}

#[test]
fn comments_outside_a_game_stay_with_the_nearest() {
    let text = "% first\n[Event \"a\"] {among}\n[Site \"b\"]\n1. e4 * {after}\n\n{second}\n1. d4 *\n\n; last";
    let saved: Vec<String> = Record::read(&chess(), text.as_bytes())
        .map(|record| crate::movetext(&record.unwrap().to_pgn()))
        .collect();
    assert_eq!(saved, ["{first} {among} 1. e4 {after} *", "{second} 1. d4 {last} *"]);
}

#[test]
fn text_with_no_game_says_so() {
    assert_eq!(
        finals(&chess(), "\nDear Ann\nBye"),
        ["line 2: there is no game here, only text such as `Dear Ann`"]
    );
    assert_eq!(finals(&chess(), " \n{nothing}\n"), [""; 0]);
}
