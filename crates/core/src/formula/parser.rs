//! From the text of a formula to its meaning, with a function for each level of precedence.

use super::tokens::{Token, is_letter, tokens};
use super::{Expression, MAX_LENGTH, Operator, Params};
use crate::choice::Feature;
use crate::input::{excerpt, nearest_hint};
use crate::{Error, Result, refuse};

/// The most brackets, calls, `not`s and minus signs that may lie one within another.
pub const MAX_NESTING: usize = 32;

const KEYWORDS: [&str; 3] = ["and", "or", "not"];
const FUNCTIONS: [&str; 4] = ["min", "max", "abs", "if"];

const COMPARISONS: [(&str, Operator); 6] = [
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    (">=", Operator::AtLeast),
    (">", Operator::Greater),
];

const ZERO: Expression = Expression::Number(0);

/// Whether a word, in lower case, could name a param.
pub fn is_free_name(name: &str) -> bool {
    name.starts_with(is_letter)
        && name.chars().all(|letter| is_letter(letter) || letter.is_numeric())
        && !(KEYWORDS.contains(&name) || FUNCTIONS.contains(&name) || Feature::named(name).is_some())
}

pub fn parse(text: &str, params: &Params) -> Result<Expression> {
    if text.chars().nth(MAX_LENGTH).is_some() {
        refuse!("a formula may have up to {MAX_LENGTH} characters; split it into several terms");
    }
    let lower = text.to_lowercase().replace('−', "-");
    let mut parser = Parser { tokens: &tokens(&lower), params, nesting: 0 };
    let expression = parser.either()?;
    match parser.next().text {
        "" => Ok(expression),
        _ => Err(parser.unexpected("an operator such as `*` or `and`")),
    }
}

struct Parser<'a> {
    /// Those that are left.
    tokens: &'a [Token<'a>],
    params: &'a Params,
    nesting: usize,
}

type Level<'a> = fn(&mut Parser<'a>) -> Result<Expression>;

fn fault(token: Token<'_>, cause: &str) -> Error {
    Error::Input(format!("at character {}, {cause}", token.place))
}

impl<'a> Parser<'a> {
    fn next(&self) -> Token<'a> {
        self.tokens[0]
    }

    fn takes(&mut self, text: &str) -> bool {
        let is_next = self.next().text == text;
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn takes_one_of(&mut self, operators: &[(&str, Operator)]) -> Option<Operator> {
        operators.iter().find(|(text, _)| self.takes(text)).map(|&(_, operator)| operator)
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let cause = match self.next().text {
            "" => format!("it ends where {wanted} is needed"),
            "=" => "write `==` to compare".to_owned(),
            "&" => "write `and`".to_owned(),
            "|" => "write `or`".to_owned(),
            "!" => "write `not`".to_owned(),
            "/" | "%" => "there is no division; multiply the other side, or lower the weight".to_owned(),
            found => format!("there is `{}` where {wanted} is needed", excerpt(found)),
        };
        fault(self.next(), &cause)
    }

    fn nested(&mut self, level: Level<'a>) -> Result<Expression> {
        if self.nesting == MAX_NESTING {
            return Err(fault(self.next(), &format!("it is nested over {MAX_NESTING} deep; simplify it")));
        }
        self.nesting += 1;
        let inner = level(self);
        self.nesting -= 1;
        inner
    }

    fn chain(&mut self, operators: &[(&str, Operator)], tighter: Level<'a>) -> Result<Expression> {
        let mut left = tighter(self)?;
        while let Some(operator) = self.takes_one_of(operators) {
            left = Expression::binary(operator, left, tighter(self)?);
        }
        Ok(left)
    }

    fn either(&mut self) -> Result<Expression> {
        self.chain(&[("or", Operator::Or)], Self::both)
    }

    fn both(&mut self) -> Result<Expression> {
        self.chain(&[("and", Operator::And)], Self::negation)
    }

    fn negation(&mut self) -> Result<Expression> {
        match self.takes("not") {
            true => Ok(Expression::binary(Operator::Equal, self.nested(Self::negation)?, ZERO)),
            false => self.comparison(),
        }
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        let Some(operator) = self.takes_one_of(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        let following = self.next();
        match self.takes_one_of(&COMPARISONS) {
            Some(_) => Err(fault(following, "comparisons do not chain; write `a < b and b < c`")),
            None => Ok(Expression::binary(operator, left, right)),
        }
    }

    fn sum(&mut self) -> Result<Expression> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Expression> {
        self.chain(&[("*", Operator::Multiply)], Self::signed)
    }

    fn signed(&mut self) -> Result<Expression> {
        match self.takes("-") {
            true => Ok(Expression::binary(Operator::Subtract, ZERO, self.nested(Self::signed)?)),
            false => self.value(),
        }
    }

    fn value(&mut self) -> Result<Expression> {
        let token = self.next();
        let word = token.text;
        if word == "(" {
            return self.arguments().map(|[inner]| inner);
        }
        if KEYWORDS.contains(&word)
            || !word.starts_with(|first: char| first.is_alphanumeric() || "_.".contains(first))
        {
            return Err(self.unexpected("a number, a name or `(`"));
        }
        self.takes(word);
        match word {
            "min" => self.arguments().map(|[a, b]| Expression::binary(Operator::Min, a, b)),
            "max" => self.arguments().map(|[a, b]| Expression::binary(Operator::Max, a, b)),
            "abs" => self.arguments().map(|[a]| Expression::binary(Operator::Distance, a, ZERO)),
            "if" => self.arguments().map(|parts| Expression::If(Box::new(parts))),
            _ if word.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                let cause = format!(
                    "`{}` is not a whole number up to {}; put fractions in the weight",
                    excerpt(word),
                    i32::MAX
                );
                word.parse().map(Expression::Number).map_err(|_| fault(token, &cause))
            }
            _ => self.named(token),
        }
    }

    /// `(a, b, …)`
    fn arguments<const COUNT: usize>(&mut self) -> Result<[Expression; COUNT]> {
        let mut arguments = [ZERO; COUNT];
        for (index, argument) in arguments.iter_mut().enumerate() {
            self.expect(if index == 0 { "(" } else { "," })?;
            *argument = self.nested(Self::either)?;
        }
        self.expect(")").map(|()| arguments)
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        if self.takes(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn named(&self, token: Token<'_>) -> Result<Expression> {
        let param = self.params.iter().find(|(name, _)| name == token.text);
        let found = param.map(|&(_, value)| Expression::Number(value));
        found.or_else(|| Feature::named(token.text).map(Expression::Feature)).ok_or_else(|| {
            let features = Feature::ALL.iter().map(|feature| feature.name());
            let names: Vec<_> =
                features.chain(self.params.iter().map(|(name, _)| name.as_str())).chain(FUNCTIONS).collect();
            let hint = nearest_hint(token.text, &names);
            let cause =
                format!("unknown feature `{}`; {hint}choose from: {}", excerpt(token.text), names.join(", "));
            fault(token, &cause)
        })
    }
}
