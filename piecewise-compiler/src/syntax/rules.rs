//! What the keys of the `rules` block say.

use piecewise_runtime::engine::CaptureRule;
use piecewise_runtime::facts::Standard;
use piecewise_runtime::notation::quoted;

use super::logic;
use super::phrase::{Phrase, Read};
use super::tree::{Name, Preference, RulesBlock, Spanned};
use crate::diagnostic::{Code, Diagnostic, suggest};
use crate::rules::{ChainRules, PromotionRule, VictimRule};

pub fn read(key: &str, phrase: &mut Phrase, rules: &mut RulesBlock) -> Read<()> {
    fn setting<T: Copy>(phrase: &mut Phrase, options: &[(&'static str, T)]) -> Read<Spanned<T>> {
        Ok(Spanned { value: phrase.choice(options)?, span: phrase.span() })
    }
    match key {
        "capture" => {
            use CaptureRule::{Longest, Mandatory, Optional};
            let options = [("optional", Optional), ("mandatory", Mandatory), ("longest", Longest)];
            rules.capture = Some(setting(phrase, &options)?);
        }
        "promotion" => {
            use PromotionRule::{Continues, EndsMove, WhenStopped};
            let options =
                [("continues", Continues), ("ends_move", EndsMove), ("when_stopped", WhenStopped)];
            rules.promotion = Some(setting(phrase, &options)?);
        }
        "pass" => {
            rules.pass = Some(setting(phrase, &[("when_stuck", false), ("always", true)])?);
        }
        "captured" => rules.captured_to_hand = Some(setting(phrase, &[("to_hand", ())])?.span),
        "endings" => rules.ends_after_turn = Some(setting(phrase, &[("after_turn", ())])?.span),
        "repetition" => {
            rules.forbids_repetition = Some(setting(phrase, &[("forbidden", ())])?.span);
        }
        "chains" => {
            let mut value = ChainRules::default();
            while value == ChainRules::default() || phrase.accept(&[","]) {
                let goes_on = phrase.choice(&[("never_reverse", false), ("must_go_on", true)])?;
                *(if goes_on { &mut value.must_go_on } else { &mut value.never_reverse }) = true;
            }
            rules.chains = Some(Spanned { value, span: phrase.span() });
        }
        "prefer" => {
            let value = if phrase.like("count King victim").takes("earliest") {
                Preference::Earliest(logic::set(phrase)?)
            } else {
                Preference::Most(logic::amount(phrase)?)
            };
            rules.preferences.push(Spanned { value, span: phrase.span() });
        }
        "check" => {
            phrase.like("if no enemy King within 1 of own King").keyword("if")?;
            rules.check = Some(Spanned { value: logic::claim(phrase)?, span: phrase.span() });
        }
        "score" => {
            let value = logic::amount(phrase.like("count own Stone"))?;
            rules.score = Some(Spanned { value, span: phrase.span() });
        }
        "allow" => {
            for name in phrase.like("can_run_forever").names("a warning's code")? {
                rules.allowed.push(warning(&name, phrase.path())?);
            }
        }
        "standard" => rules.standard = Some(standard(phrase)?),
        "variant" => rules.variant_names = variant_names(phrase)?,
        _ => {
            let options = [("vanish", VictimRule::Vanish), ("block", VictimRule::Block)];
            rules.victims = Some(setting(phrase, &options)?);
        }
    }
    Ok(())
}

fn warning(name: &Name, path: &str) -> Read<Spanned<Code>> {
    let fault = |message: String| Diagnostic::new(Code::UnknownWord, path, name.span, message);
    match Code::ALL.iter().find(|code| code.to_string().eq_ignore_ascii_case(&name.value)) {
        Some(&value) if !value.is_error() => Ok(Spanned { value, span: name.span }),
        Some(code) => {
            Err(fault(format!("`{code}` is an error, and only a warning can be allowed"))
                .help("mend what it reports")
                .into())
        }
        None => {
            let warnings: Vec<String> =
                Code::ALL.iter().filter(|code| !code.is_error()).map(Code::to_string).collect();
            let help = suggest(
                &name.value,
                &warnings.iter().map(String::as_str).collect::<Vec<_>>(),
                "warnings",
            );
            Err(fault(format!("there is no warning {}", quoted(&name.value))).help(help).into())
        }
    }
}

fn standard(phrase: &mut Phrase) -> Read<Standard> {
    if phrase.like("pdn 21").choice(&[("pgn", true), ("pdn", false)])? {
        return Ok(Standard::Pgn);
    }
    let number = phrase.number("the game's number in PDN")?;
    let message = "PDN's numbers run from 0 to 65535";
    let fault =
        |_| Diagnostic::new(Code::LimitExceeded, phrase.path(), number.span, message).into();
    number.value.try_into().map(Standard::Pdn).map_err(fault)
}

fn variant_names(phrase: &mut Phrase) -> Read<Vec<String>> {
    let mut names = Vec::new();
    while names.is_empty() || phrase.accept(&[","]) {
        let name = phrase.like(r#""King of the Hill", "KOTH""#).string("a name")?;
        if !name.value.contains(char::is_alphanumeric) {
            return Err(phrase.fault(phrase.span(), "a name needs a letter or a digit"));
        }
        names.push(name.value);
    }
    Ok(names)
}
