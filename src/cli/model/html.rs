//! The report of `validate` as one page that needs no other file and runs no script.

use std::fmt::Display;

use base64::Engine;

use crate::report::text::printable;
use crate::verify::validate::{
    ChannelAudit, DifferenceMap, Finding, LayerResult, Report, StageAudit, list,
};
use crate::{Error, Result};

/// The fewest steps that each colour of a map stands for.
const SHADES: [(u8, [u8; 3], &str); 4] = [
    (0, [0xee, 0xf0, 0xf3], "equal"),
    (1, [0xf5, 0xc2, 0x4b], "1 step"),
    (2, [0xe8, 0x6f, 0x1e], "2 to 7"),
    (8, [0x9c, 0x10, 0x28], "8 or more"),
];

/// Any text, as text.
fn escape(text: impl Display) -> String {
    html_escape::encode_safe(&printable(text)).into_owned()
}

pub(super) fn page(report: &Report) -> Result<String> {
    let file = |(role, name)| format!("<tr><th>{role}<td class=name>{}\n", escape(name));
    let mut body = format!(
        "<h1 class={}>{}</h1>\n<table class=files>\n{}</table>\n",
        match (report.findings.is_empty(), report.is_complete()) {
            (false, _) => "bad",
            (true, false) => "partial",
            (true, true) => "good",
        },
        escape(report.verdict()),
        report.files().into_iter().map(file).collect::<String>(),
    );
    let sections = [
        ("Layers", layers(&report.layers)?),
        ("Findings", report.findings.iter().map(finding).collect()),
        ("Not checked", gaps(report)),
        (
            "Notes",
            bullets(
                report
                    .notes
                    .iter()
                    .map(|it| format!("{} in {}: {}", it.kind.name(), it.site, it.message)),
            ),
        ),
        ("Requantization", report.audit.iter().map(audit).collect()),
    ];
    let sections = sections.iter().filter(|(_, content)| !content.is_empty()).enumerate();
    let link = |(id, (heading, _)): (_, &(_, _))| format!("<a href=#part{id}>{heading}</a>\n");
    body += &format!("<nav>\n{}</nav>\n", sections.clone().map(link).collect::<String>());
    for (id, (heading, content)) in sections {
        body += &format!("<h2 id=part{id}>{heading}</h2>\n{content}");
    }
    Ok(format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <title>qdmsim validate: {}</title>\n<style>\n{}</style>\n{body}</html>\n",
        escape(&report.model),
        include_str!("page.css"),
    ))
}

fn layers(layers: &[LayerResult]) -> Result<String> {
    if layers.is_empty() {
        return Ok(String::new());
    }
    let mut html = "<table class=layers>\n".to_owned();
    for layer in layers {
        let LayerResult { dtype, shape, .. } = layer;
        html += &format!(
            "<tr><td class=\"short {status}\">{status}<td class=name>{}\
             <td class=\"short dim\">{dtype} {shape:?}<td>{}{}\n",
            escape(&layer.name),
            escape(layer.difference()),
            layer.map.as_ref().map(|map| figure(layer, map)).transpose()?.unwrap_or_default(),
            status = layer.status.name(),
        );
    }
    html += "</table>\n";
    if layers.iter().any(|layer| layer.map.is_some()) {
        let swatch = |(_, [r, g, b], name): (u8, [u8; 3], &str)| {
            format!("<i style=\"background:rgb({r},{g},{b})\"></i>{name}")
        };
        html += &format!(
            "<p class=\"legend dim\">Maps show channels downwards and positions (batch, row, \
             column) across.{}</p>\n",
            SHADES.map(swatch).concat()
        );
    }
    Ok(html)
}

fn figure(layer: &LayerResult, map: &DifferenceMap) -> Result<String> {
    let shade = |&steps: &u8| SHADES.iter().rposition(|shade| shade.0 <= steps).unwrap_or(0) as u8;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, map.width as u32, map.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(SHADES.map(|shade| shade.1).concat());
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer
        .write_image_data(&map.cells.iter().map(shade).collect::<Vec<_>>())
        .map_err(Error::new)?;
    writer.finish().map_err(Error::new)?;
    Ok(format!(
        "<figure><img alt=\"differences by channel and position\" height={} \
         src=\"data:image/png;base64,{}\"><figcaption>channels {}; steps off: {}</figcaption></figure>",
        map.height * (96 / map.height).clamp(1, 4),
        base64::engine::general_purpose::STANDARD.encode(bytes),
        list(&layer.channels),
        layer.comparison.histogram_text(),
    ))
}

fn finding(finding: &Finding) -> String {
    let lines: Vec<_> = finding.details().lines().map(escape).collect();
    format!(
        "<div class=finding><h3><span class=bad>{}</span> in {}</h3><pre>{}</pre></div>\n",
        finding.kind.name(),
        escape(&finding.site),
        lines.join("\n"),
    )
}

fn gaps(report: &Report) -> String {
    let checks =
        report.checks.iter().filter_map(|it| Some(format!("{}: {}", it.name, it.reason.as_ref()?)));
    bullets(
        checks.chain(report.not_compared.iter().map(|it| format!("{}: {}", it.name, it.reason))),
    )
}

fn bullets(lines: impl Iterator<Item = String>) -> String {
    let items: String = lines.map(|line| format!("<li>{}\n", escape(line))).collect();
    if items.is_empty() { items } else { format!("<ul>\n{items}</ul>\n") }
}

fn audit(stage: &StageAudit) -> String {
    let rows: String =
        stage.channels.iter().map(|it| format!("<tr><td>{}\n", it.cells().join("<td>"))).collect();
    format!(
        "<details><summary><code>{}</code> <span class=dim>{}</span></summary>\n\
         <table class=audit><tr><th>{}\n{rows}</table></details>\n",
        escape(&stage.layer),
        escape(stage.summary()),
        ChannelAudit::COLUMNS.join("<th>"),
    )
}
