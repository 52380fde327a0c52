//! The text of `explain`.

use super::Render;
use super::text::{displays, indent, steps, table};
use crate::verify::{ExplainReport, Product};

displays!(ExplainReport);

/// A longer sum shows its products only on request.
const SHORT_SUM: usize = 32;

impl Render for ExplainReport {
    fn styled(&self, verbose: bool) -> String {
        let element = self.at.as_ref().map(|at| format!(" at {at:?}")).unwrap_or_default();
        let heading = format!("{}{element} of {}\n", self.op, self.results[0].describe_inputs());
        if !verbose && self.products.len() > SHORT_SUM {
            return format!("{heading}{}--verbose lists the products\n", steps(&self.results));
        }
        heading + &products_text(&self.products) + &steps(&self.results)
    }
}

fn products_text(products: &[Product]) -> String {
    let row = |it: &Product| {
        let x_at = it.x_at.as_ref().map_or("padding".into(), |at| format!("{at:?}"));
        let [x, w, product, sum] = [it.x, it.w, it.product, it.sum].map(|it| it.to_string());
        vec![x_at, x, format!("{:?}", it.w_at), w, product, sum]
    };
    let heading = ["x at", "x", "w at", "w", "product", "sum so far"].map(String::from).to_vec();
    let rows =
        (!products.is_empty()).then_some(heading).into_iter().chain(products.iter().map(row));
    indent(table(&rows.collect::<Vec<_>>()), 2)
}
