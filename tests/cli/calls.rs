//! The ops and their jobs, through the public API.

use std::sync::atomic::{AtomicBool, Ordering};

use qdmsim::ops::{Call, CallInput, Op};
use qdmsim::verify::{self, BenchOptions, DiffOptions, GenerateOptions};
use qdmsim::{Control, DType, ErrorKind, Isa, Result, Tensor, TensorView, jobs};

use super::{CASE, Folder};

fn quarter() -> Result<Call> {
    Call::new("requantize")?.param("multiplier", 0x4000_0000)?.param("rshift", 1)
}

fn every_isa() -> impl Iterator<Item = Option<Isa>> {
    Isa::available().into_iter().map(Some).chain([None])
}

#[test]
fn a_call_gives_the_references_bits_for_every_semantics_on_every_level() -> Result<()> {
    let mut options = GenerateOptions::default();
    options.count = Some(3);
    for op in Op::all().filter(|op| op.is_arithmetic()) {
        for semantics in op.semantics() {
            let call = Call::new(op.name())?.semantics(semantics.name())?;
            for case in verify::generate(&call, &options, Control::default())?.cases() {
                for isa in every_isa() {
                    let outputs = case.call.clone().isa(isa).run(case.inputs)?.outputs;
                    // As text, in which all NaNs are alike.
                    let same = outputs == case.expected
                        || outputs[0].dtype() == DType::F32
                            && format!("{:?}", outputs[0].as_slice::<f32>())
                                == format!("{:?}", case.expected[0].as_slice::<f32>());
                    assert!(same, "{semantics:?} {} {isa:?}", case.name);
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_call_never_makes_up_a_value_for_an_undefined_element() -> Result<()> {
    let reals = |bad: f32| Tensor::new(&[40], &[&[1.0; 5][..], &[bad], &[1.0; 34]].concat());
    let sums = Tensor::new(&[40], &[&[1; 5][..], &[i32::MAX], &[1; 34]].concat())?;
    let bytes = Tensor::new(&[40], &[&[1i8; 5][..], &[0], &[1; 34]].concat())?;
    let quantize = Call::new("quantize")?.param("scale", 1e-3)?;
    let multiply = Call::new("qlinear_mul")?.semantics("mlas-portable")?.param("y_scale", 0)?;
    for (call, inputs) in [
        (Call::new("saturate")?, vec![reals(f32::NAN)?]),
        (Call::new("saturate")?, vec![reals(2147483648.0)?]),
        (quantize.clone(), vec![reals(3e6)?]),
        (quantize, vec![reals(f32::NEG_INFINITY)?]),
        (quarter()?.semantics("quant-helper")?, vec![sums]),
        (multiply.param("a_scale", 1)?.param("b_scale", 1)?, vec![bytes.clone(), bytes]),
    ] {
        for isa in every_isa() {
            let error = call.clone().isa(isa).run(&inputs).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Undefined, "{call:?}");
            assert!(error.to_string().contains("element 5 "), "{error}");
        }
    }
    Ok(())
}

#[test]
fn a_call_takes_numpys_default_types_and_refuses_a_wrong_buffer() -> Result<()> {
    let expected = [Tensor::new(&[2], &[25i8, -2])?];
    assert_eq!(quarter()?.run([CallInput::integers(&[2], &[100, -6])?])?.outputs, expected);
    assert_eq!(quarter()?.run([TensorView::new(&[2], &[100i16, -6])?])?.outputs, expected);
    assert!(quarter()?.run([CallInput::integers(&[1], &[1 << 40])?]).is_err());
    assert!(quarter()?.param("rshift", 1.5).is_err());

    let (call, x) = (quarter()?, Tensor::new(&[2], &[100, -6])?);
    let prepared = call.prepare([&x])?;
    assert!(prepared.fill(&mut [0u8; 2]).is_err() && prepared.fill(&mut [0i8; 3]).is_err());
    assert!(call.run([&x, &x]).is_err());
    Ok(())
}

#[test]
fn long_jobs_stop_when_cancelled_and_write_nothing() -> Result<()> {
    let (folder, stop) = (Folder::with("a.yaml", CASE), AtomicBool::new(false));
    let cancel = |_, _| stop.store(true, Ordering::Relaxed);
    let control = || {
        stop.store(false, Ordering::Relaxed);
        Control::default().on_progress(&cancel).cancel_on(&stop)
    };
    let (a, b, path) = (quarter()?, quarter()?.semantics("float-even")?, folder.path("b.yaml"));
    let mut brute_force = DiffOptions::default();
    brute_force.brute_force = true;
    for error in [
        jobs::diff(&a, &b, &DiffOptions::default(), &path, false, control()).err(),
        jobs::diff(&a, &b, &brute_force, &path, false, control()).err(),
        jobs::generate(&a, &GenerateOptions::default(), &path, false, control()).err(),
        jobs::identify(folder.path("a.yaml"), &Default::default(), control()).err(),
        verify::bench(&BenchOptions::default(), control()).err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Cancelled));
    }
    assert_eq!(folder.names("."), ["a.yaml"]);
    Ok(())
}
