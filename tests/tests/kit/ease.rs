use pleach::Ease::{self, *};

const ALL: [Ease; 15] = [
    Linear, InSine, OutSine, InOutSine, InQuad, OutQuad, InOutQuad, InCubic, OutCubic, InOutCubic,
    InBack, OutBack, InOutBack, OutElastic, OutBounce,
];

#[test]
fn every_curve_goes_from_zero_to_one_without_a_jump() {
    for ease in ALL {
        assert_eq!([-1.0, 0.0, f32::NAN].map(|t| ease.apply(t)), [0.0; 3]);
        assert_eq!([1.0, 2.0].map(|t| ease.apply(t)), [1.0; 2]);
        for step in 0..1000 {
            let [a, b] = [step, step + 1].map(|step| ease.apply(step as f32 / 1000.0));
            assert!((a - b).abs() < 0.015, "{ease:?} jumps at {step}");
        }
    }
}

#[test]
fn curves_have_their_usual_values() {
    let cases = [
        (InSine, 0.5, 0.292_893),
        (OutSine, 1.0 / 3.0, 0.5),
        (InOutSine, 1.0 / 3.0, 0.25),
        (InQuad, 0.5, 0.25),
        (OutQuad, 0.5, 0.75),
        (InOutQuad, 0.75, 0.875),
        (InCubic, 0.5, 0.125),
        (OutCubic, 0.5, 0.875),
        (InOutCubic, 0.25, 0.0625),
        (InBack, 0.5, -0.0875),
        (OutBack, 0.5, 1.0875),
        (OutBounce, 1.5 / 2.75, 0.75),
        (Custom(f32::sqrt), 0.25, 0.5),
    ];
    for (ease, t, expected) in cases {
        assert!((ease.apply(t) - expected).abs() < 1e-5, "{ease:?}");
    }
}
