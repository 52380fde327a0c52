//! The timeline in Chrome's Trace Event Format.

use serde_json::json;

use super::headline;
use crate::hw::machine::Engine;
use crate::verify::ProfileReport;

impl ProfileReport {
    /// Every instruction's estimated time, as JSON in Chrome's Trace Event Format, which Perfetto
    /// opens. Each model is a process, and its two engines are threads.
    pub fn trace(&self) -> String {
        let thread = |engine| engine as usize + 1;
        let mut events = Vec::new();
        let mut add = |event: serde_json::Value| events.push(event.to_string());
        for (pid, model) in (1..).zip(&self.models) {
            let name = |what, tid, name: &str| json!({"ph": "M", "name": what, "pid": pid, "tid": tid, "args": {"name": name}});
            add(name("process_name", 0, &format!("{}; {}", headline(model), model.assumed)));
            add(name("thread_name", thread(Engine::Tiu), "TIU (computes)"));
            add(name("thread_name", thread(Engine::Tdma), "TDMA (transfers)"));
            // Viewers count in whole nanoseconds, and would nest slices that overlap by rounding.
            let ns = |cycles: f64| (cycles / model.mhz * 1e3).round();
            for span in &model.spans {
                let (start, kind) = (ns(span.start), span.kind.to_string());
                add(json!({
                    "ph": "X",
                    "name": self.layers[span.layer].name,
                    "cat": kind,
                    "pid": pid,
                    "tid": thread(span.engine),
                    "ts": start / 1e3,
                    "dur": (ns(span.end) - start) / 1e3,
                    "args": {
                        "instruction": span.instruction,
                        "cycles": (span.end - span.start).round() as u64,
                    },
                }));
            }
            for routine in &model.not_timed {
                add(json!({
                    "ph": "i",
                    "s": "p",
                    "name": format!("CPU routine {}, not timed", routine.function),
                    "cat": "cpu",
                    "pid": pid,
                    "tid": 0,
                    "ts": (routine.after_ms * 1e6).round() / 1e3,
                    "args": {"layer": routine.layer},
                }));
            }
        }
        format!("{{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{}\n]}}\n", events.join(",\n"))
    }
}
