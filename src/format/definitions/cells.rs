//! Numbers and truth values as spreadsheets show them, which depends on the language and on the cell's format.

const SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// Spreadsheets write these in capitals, in their own language.
const TRUTHS: [[&str; 2]; 8] = [
    ["FALSCH", "WAHR"],
    ["FAUX", "VRAI"],
    ["FALSO", "VERDADERO"],
    ["FALSO", "VERDADEIRO"],
    ["FALSO", "VERO"],
    ["ONWAAR", "WAAR"],
    ["FAŁSZ", "PRAWDA"],
    ["ЛОЖЬ", "ИСТИНА"],
];

pub(super) fn truth(text: &str) -> Option<bool> {
    let translated = || TRUTHS.iter().find_map(|pair| pair.iter().position(|word| *word == text)).map(|at| at == 1);
    text.to_ascii_lowercase().parse().ok().or_else(translated)
}

/// What a spreadsheet leaves in a cell whose formula failed.
pub(super) fn is_formula_error(text: &str) -> bool {
    let is_code = text.strip_prefix("Err:").is_some_and(|code| code.len() == 3 && code.parse::<u16>().is_ok());
    is_code || ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"].contains(&text)
}

/// A cell that is a number with a decimal point, or with a decimal comma, or with either.
pub(super) struct Numeral {
    /// In Rust's notation, by the decimal mark that it was read with: a point, then a comma.
    readings: [Option<String>; 2],
    pub is_percentage: bool,
}

impl Numeral {
    pub fn parse(text: &str) -> Option<Self> {
        let text = &*narrowed(text);
        let (text, is_percentage) = text.strip_suffix('%').map_or((text, false), |rest| (rest, true));
        let text = without_currency(text);
        let (sign, text) = match text.strip_prefix(['-', '−']) {
            Some(rest) => ("-", without_currency(rest)),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (digits, exponent) = match text.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, Some(i32::from(exponent.parse::<i16>().ok()?))),
            None => (text, None),
        };
        let exponent = if is_percentage { Some(exponent.unwrap_or(0) - 2) } else { exponent };
        let exponent = exponent.map(|exponent| format!("e{exponent}")).unwrap_or_default();
        let readings = [('.', ','), (',', '.')]
            .map(|(mark, other)| read_digits(digits, mark, other).map(|digits| format!("{sign}{digits}{exponent}")));
        readings.iter().any(Option::is_some).then_some(Self { readings, is_percentage })
    }

    /// The decimal mark, if only one of the two can be read.
    fn only_mark(&self) -> Option<usize> {
        self.readings.iter().position(Option::is_none).map(|impossible| 1 - impossible)
    }
}

/// East Asian input methods type digits and signs in their full-width forms.
pub(super) fn narrowed(text: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '￥' => '¥',
        _ => character,
    };
    text.chars().map(narrow).collect()
}

fn without_currency(text: &str) -> &str {
    text.strip_prefix(CURRENCIES).or_else(|| text.strip_suffix(CURRENCIES)).unwrap_or(text).trim()
}

/// Reads digits with the decimal mark `mark`. The `other` mark and spaces may only separate groups of three digits.
fn read_digits(text: &str, mark: char, other: char) -> Option<String> {
    let are_digits = |text: &str| text.bytes().all(|digit| digit.is_ascii_digit());
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let groups = Vec::from_iter(whole.split(|letter| letter == other || SPACES.contains(&letter)));
    let (first, rest) = groups.split_first()?;
    let is_grouped =
        (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3);
    let whole = groups.concat();
    if !(rest.is_empty() || is_grouped)
        || !are_digits(&whole)
        || !are_digits(fraction)
        || whole.len() + fraction.len() == 0
    {
        return None;
    }
    let whole = if whole.is_empty() { "0" } else { &whole };
    Some(if fraction.is_empty() { whole.into() } else { format!("{whole}.{fraction}") })
}

/// What a table shows of how it writes numbers.
pub(super) struct Notation {
    delimiter: u8,
    /// Whether some number needs a decimal point, and whether some needs a decimal comma.
    proven: [bool; 2],
}

impl Notation {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, proven: [false; 2] }
    }

    pub fn learn(&mut self, text: &str) {
        if let Some(mark) = Numeral::parse(text).and_then(|numeral| numeral.only_mark()) {
            self.proven[mark] = true;
        }
    }

    /// `1,234` and `1.234` can each be read in two ways. The table's other numbers decide, or else its delimiter.
    pub fn read(&self, numeral: Numeral, must_be_whole: bool) -> Result<String, String> {
        let readings = match numeral.readings {
            [Some(point), Some(comma)] if point != comma => [point, comma],
            [point, comma] => return Ok(point.or(comma).unwrap_or_default()),
        };
        let usual = usize::from(self.delimiter == b';');
        // A cell with no format never ends its fraction in 0. One that does has a format, which may group digits.
        let is_formatted =
            self.delimiter != b',' && readings[usual].split('e').next().is_some_and(|digits| digits.ends_with('0'));
        let mark = match self.proven {
            [true, false] => 0,
            [false, true] => 1,
            [false, false] if readings[usual].contains('.') && !must_be_whole && !is_formatted => usual,
            _ => {
                let [whole, fraction] = if readings[0].contains('.') { [1, 0] } else { [0, 1] }.map(|at| &readings[at]);
                return Err(format!(
                    "it could be {whole} or {fraction}; write it with no thousands separator, or with a fourth decimal"
                ));
            }
        };
        Ok(readings[mark].clone())
    }
}
