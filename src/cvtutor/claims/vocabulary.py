"""The phrases that the rules know, by the role that each plays in a claim.

Phrases are separated by commas. `a/b` is either word, `[a]` is optional, `#` is any number, and
`word*` takes the regular endings. Hyphens count as spaces. The longest phrase wins, which is how
"average precision" stays a metric and "not only" denies nothing.
"""

from typing import Literal

Role = Literal[
    "cv", "cv?", "not cv", "folds", "held out", "skipped",
    "procedure", "model", "models", "fit", "particular", "made", "alike", "refit",
    "mean", "over", "samples", "this size", "any size",
    "metric", "perform", "same", "figure", "number",
    "will", "expect", "chore", "new data", "deployed", "proof",
    "not", "doubt", "wrong",
    "break", "opener", "comma", "and", "that", "the", "a", "preposition", "it", "person",
    "is", "was", "filler", "word",
]  # fmt: skip

_VALIDATION = (
    "val/vals/valid/validate/validates/validated/validating/validation/validations/validatory"
    "/validaton/validaiton/validtion/valdation/valiation/vaildation/validacion/validator"
)
_N_FOLD = "twofold/threefold/fourfold/fivefold/sixfold/sevenfold/eightfold/tenfold/twentyfold"
_METHOD = "procedure/method/scheme/process/approach/technique/strategy/protocol/setup/loop"
_DATA = (
    "set/sets/data/dataset/datasets/sample/samples/split/cohort/cohorts/rows/period/partition"
    "/cases/patients/images/examples/batch/subset"
)
_SCORE = "score/accuracy/error/auc/f1/rmse/mae/r2/r²/result/results/figure/performance/loss"
_MAKE = "build/train/fit/make/develop/construct/derive/create/produce/tune/calibrate/model"
_MAKING = "building/training/fitting/making/developing/modelling/modeling/learning/constructing"
_MADE = (
    "trained/fitted/built/made/developed/derived/constructed/produced/learned/learnt/calibrated"
    "/grown/created/generated/tuned"
)
_PERIOD = "year/month/quarter/week/season/term/semester/winter/summer/spring/autumn/harvest/cycle"
_SIZE = "size/sizes/magnitude/scale/length"
_FALL = "drop/fall/dip/exceed/degrade/slip/deteriorate/disappoint/miss/worsen/decline"
_MODEL_NOUNS = """model classifier regressor predictor detector estimator recogniser recognizer
    scorecard forecaster ranker recommender tagger parser segmenter network net forest tree
    ensemble signature nomogram regression equation curve calibration system tool app filter
    screener scorer grader sorter checker engine fit svm cnn lstm transformer booster surrogate
    emulator decoder encoder identifier bot chatbot router monitor rule calculator version
    diagnostic extractor matcher labeller labeler device product service clf"""

PHRASES: dict[Role, str] = {
    # Where a score comes from
    "cv": f"""
        cross/x/corss/cros {_VALIDATION} [{_METHOD}], crossval/xval/crossvalidate*/crossvalidation,
        k/v fold/folds [cv], #/{_N_FOLD} cv, # fold/folds cv, # x/by # [fold] cv, # x2cv,
        kfold/kfolds/stratifiedkfold/groupkfold/repeatedkfold/repeatedstratifiedkfold,
        stratifiedgroupkfold/timeseriessplit/shufflesplit/leaveoneout/leaveonegroupout,
        cross_val_score/cross_validate/cross_val_predict/cv_results_/best_score_/mean_test_score,
        cv_score/cv_scores/cv_mean/cv_acc/cv_auc/cv_accuracy/vfold_cv/fit_resamples/crossvalidator,
        gridsearchcv/randomizedsearchcv/lassocv/ridgecv/elasticnetcv/logisticregressioncv/rfecv,
        loocv/loo/loso/losocv/lodo/lopo/rmsecv/secv/r2cv/oof/cved/cvd score, out of fold/folds,
        leave one/two/p/pair/group/# out, leave one subject/site/patient/group/year/study out,
        leave one participant/batch/centre/center/hospital/speaker/location/user/region out,
        leaving/leave/left/holding out each/one, leaving/holding each/one out, jackknife*,
        rotation estimation/estimate, held/left out fold/folds, holdout/test/validation fold/folds,
        nested/repeated/stratified/grouped/spatial/blocked/inner/outer cv, cv {_METHOD},
        nested/repeated resampling, rolling origin, walk forward validation""",
    "cv?": f"cv, # fold, {_N_FOLD}",
    "not cv": """
        computer vision, coefficient/coefficients of variation/variance/variability,
        curriculum vitae, resume/resumes/résumé/recruiter/recruiters/hiring/vitae, cover letter,
        cyclic voltammetry, cardiovascular, opencv, nlp, intra/inter assay/day/run,
        replicates/repeatability/triplicate/triplicates/duplicates/pipette/pipetting,
        cv model/models/system/team/engineer/task/tasks/joint/joints/parser/screening/screener,
        cv event/events/risk/death/disease/mortality/outcomes/library/stack/parsing/template,
        cv researchers/community/projects/backbone/module/detector/applications,
        my/your/his/her cv to/and/at/for/with/is/has/lists, increase*/decrease*/reduce* [by] # fold,
        """
    + ", ".join(
        f"""{times} increase/decrease/reduction/rise/drop/higher/lower/faster/slower/more/less,
        {times} improvement/growth/speedup/speed/gain/change/dilution/greater/larger/smaller,
        {times} fewer/difference/range/excess/symmetry/enrichment/jump/serial/cheaper/better"""
        for times in ("# fold", _N_FOLD)
    ),
    "folds": "fold/folds/splits/partitions/repeats/rounds/iterations",
    "held out": f"""
        held/hold out/back/aside, holdout/holdouts/heldout/withheld/lockbox/rmsep/sequestered,
        test/testing {_DATA}, test {_SCORE}, on test, set/kept/put aside/back/apart, we set,
        external/independent/prospective/temporal/separate validation/test/evaluation/trial,
        external/independent/separate/untouched/reserved/locked {_DATA}, validation cohort,
        an independent/external/untouched, externally/prospectively/independently validated/tested,
        never saw, had never/not seen, did not see, didnt see, out of time, shadow mode/run/test,
        a b test, pilot, field/live trial/trials/test, backtest*, blind test/set, later cohort,
        never/not used in/for/during training, tested/evaluated/checked/scored on fresh/new/later,
        production/live logs/monitoring, leaderboard score, measured/observed in production""",
    "skipped": """
        unnecessary/redundant/unneeded/superfluous/pointless/wasteful, skip/skips/skipped/skipping,
        not/isnt/wasnt needed/necessary/required/available, dispense*/forgo/forwent/omitted""",
    # Whose score it is
    "procedure": f"""
        procedure/procedures/pipeline/pipelines/method/methods/methodology/approach/recipe,
        algorithm/algorithms/algo/workflow/process/protocol/learner/technique/strategy/routine,
        {_MAKING} script/code/setup/steps/scheme/regime/configuration/config/plan/practice/rule,
        {_MAKING} set up, way/ways/manner of {_MAKING}, way/how we/i/you/they {_MAKE},
        way/how we/i/you/they {_MADE}, way/how it/they is/was/are/were {_MADE},
        model class/family/type/specification/building/fitting, kind/type/class/sort of model,
        this/our/the setup, these/same/our steps""",
    "model": ",".join(_MODEL_NOUNS.split()),
    "models": ",".join(f"{noun}s" for noun in _MODEL_NOUNS.split()),
    "fit": """
        checkpoint/weights/coefficients/artefact/artifact/binary/pickle/pkl/onnx/joblib/endpoint,
        api/firmware/best_estimator_/final_model, this/the release/build/copy/one, ours,
        our/this own/particular/specific one, this/these very""",
    "particular": """
        final/finalised/finalized/finished/definitive/shipped/released/delivered/saved/pickled,
        frozen/exported/serialised/serialized/published/distributed/installed/embedded/bundled,
        attached/packaged/pretrained/particular/specific/exact/submitted/uploaded/registered,
        ship/ships/shipping/handed/deploy/deploying/served/hosted/shared/supplied, pre trained,
        as implemented/built/fitted, deployed""",
    "made": f"{_MADE}, fit on/to/by/with/this/using",
    "alike": """
        this/that/same way/manner/fashion, like this/ours/that/these, such/similarly/likewise,
        resulting/hypothetical, its/their own""",
    "refit": """
        retrain*/rebuild*/rebuilt/refit/refits/refitted/refitting/rerun/reran/rerunning/redo/redid,
        re train*/fit/fitted/fitting/run/ran/running/build/built, redevelop*/retrainings/reruns,
        repeat*/replicate* the/this/our [whole/entire] study/experiment/exercise/analysis/project,
        again and again, over and over, many times, start* over, from scratch""",
    # An average over what
    "mean": """
        average*/avg/mean/typical/typically/expectation/usually/usual/generally, tend* to,
        on/in [the] average/avg, in [the] expectation/mean, long run, in general, as a rule,
        expected value, centre*/center* on/around/at""",
    "over": "over/across/among/amongst/between",
    "samples": """
        samples/datasets/draws/cohorts/sets/resamples/corpora/collections/studies/realisations,
        realizations/replications/batches/trainsets/surveys/pulls/extracts/panels, data sets,
        training sets/samples/datasets/data/draws/cohorts/runs, training data sets,
        fresh/new/different/another/random/other/each sample/dataset/draw/set/cohort/batch""",
    "this size": f"""
        this/that/same/similar/our/present/current/comparable/equal/equivalent/identical {_SIZE},
        this/that/same/similar/our/present/current sample/training/dataset/data [set] size,
        same/similar/similarly/equally/comparably/like sized, {_SIZE} of/as ours, sized like ours,
        {_SIZE} of/as our/the/this [own/present/current] {_DATA}/one/study/training,
        {_SIZE} [that] we have/had/used/collected, as large/big/small as ours/this/our/the/mine,
        this/that/equally big/large/small/many/much, same/this number/amount/quantity/volume of,
        as many/much, same n, matching/match ours in size, similar/equal/comparable in size,
        our n""",
    "any size": f"""
        any/every/all/whatever [sample/training/dataset] {_SIZE}, any amount/number of,
        regardless/irrespective/independent of [the] [sample/training/dataset] {_SIZE}/amount,
        regardless/irrespective of how many/much/large/big, however many/much/large/big/small,
        no matter how many/much/large/big, no matter the [sample] size""",
    # What is said of it
    "metric": """
        accuracy/accuracies/acc/auc/aucs/auroc/auprc/f1/rmse/rmses/mae/mse/mape/smape/rmsle/r2/r²,
        precision/recall/sensitivity/specificity/kappa/gini/ndcg/mrr/iou/miou/dice/bleu/wer/mcc,
        error/errors/loss/score/scores/performance/concordance/deviance/perplexity/ppv/npv/q2/q²,
        logloss/brier/discrimination/correlation/agreement/skill/reliability, roc/pr auc, c index,
        c statistic, r squared, log loss, brier/f1/dice/f score, f measure, area under,
        error/hit/success/detection/miss/misclassification/catch rate, false alarm*/positive*,
        [mean] average precision, macro/micro/weighted average/averaged/avg, balanced accuracy,
        [root] mean absolute/squared/square [percentage] error/deviation, mean reciprocal rank,
        mean iou/dice""",
    "perform": """
        accurate/accurately/correct/correctly/right/reliable/reliably/well/precise/mistakes,
        perform*/achieve*/reach*/attain*/deliver/delivers/delivering/hit/hits/hitting/scoring,
        classify/classifies/classifying/classified/misclassify/misclassifies/misclassified,
        catch*/caught/detect*/identify/identifies/identified/identifying/flag/flags/flagged/spot*,
        diagnose*/recognise*/recognize*/explain/explains/discriminate*/distinguish*/separates,
        generalise*/generalize*/miss*/err/errs/nail*, off by, be/is/are off, account* for,
        hold* up, carry/carries over, to within, be/is/are/land*/fall* within, get/gets wrong,
        be wrong on/about/for/in""",
    "same": """
        same/too/unchanged/similar, that much, as well, just as, match*/mirror*, exactly what,
        this/that/the figure/number/level/estimate/rate/result/value""",
    "will": f"""
        will/shall/should/would/may/might/can/could/must/gonna/itll/theyll/youll/ought,
        going/set/likely/bound/sure/certain/expected/projected/guaranteed/predicted/poised to,
        anticipated/forecast/estimated/supposed to, wont/cannot/cant {_FALL},
        will/should/can not/never {_FALL}, wont be worse/lower/off, will not be worse/lower/off,
        on track/course to/for""",
    "expect": """
        expect*/anticipate*/guarantee*/promise*/assure*/warrant*/projected/foresee,
        count*/rely/bank*/depend on, budget*/plan for/on, look forward to, rest assured""",
    "chore": """
        use*/run/report*/evaluate*/assess*/test*/compute*/calculate*/compare*/select*/choose,
        chosen/pick*/tune/train/need*/require*/monitored/measure/track*/check*/try/add*/print*,
        discuss*/describe*/present*/split/apply/applied/implement*/create/define*/plot*/look,
        specify/specified/pass*/call/obtain*/collect*/learn/explore*/improve*/overfit*,
        read/interpret*/understood/treat*/quote*/note*/write/store*/save/load*/take/taken,
        help*/optimize*/optimise*/validate*/repeat*/change*/include*/consider*/avoid*""",
    "new data": """
        new/unseen/future/fresh/incoming/upcoming/novel/unlabelled/unlabeled/subsequent/arriving,
        never/not [yet] seen/met/encountered, hasnt/havent seen, never before seen, out of sample,
        generalisation/generalization, true/actual/real accuracy/error/performance/auc/rmse/recall,
        outside the""",
    "deployed": f"""
        production/prod/live/deployment/launch/launched/launches/rollout/operational/operationally,
        real world/life/use/users/customers/patients/traffic, roll*/rolled out, tomorrow,
        in [the] field/wild/clinic/practice/service/operation/use/wards/plant/factory/store/stores,
        routine/clinical/everyday/daily/actual use/practice/operation, on site, at the bedside,
        next/coming/following {_PERIOD}, going/moving forward, from now on, rest of the {_PERIOD},
        once/when/after deployed/shipped/released/installed, your [own] data/images/photos""",
    "proof": """
        confirm*/prove*/proven/proof/verify/verifies/verified/establish*/demonstrate*/know/evidence,
        show/shows/showed/tell*/told/means/implies/says/indicates/certify/certifies/certified,
        based on, according [to], judging/going by/from, thanks to, in other words, which means""",
    # Taking it back
    "not": """
        not/no/never/neither/nor/nothing/none/cannot/cant/dont/doesnt/didnt/isnt/arent/wasnt/wont,
        werent/shouldnt/wouldnt/couldnt/mustnt/hasnt/havent/hadnt/aint/without/nobody/whether,
        rather than, instead of, as opposed to, unlike, says/tells [us] little, lack*/absent,
        distinct/different/differs from, in place/lieu of, tempting/tempted to, used to write/say,
        avoid/stop saying/claiming/writing/promising/telling, mistake/wrong/misleading/false to,
        misconception/myth/fallacy, mistakenly/wrongly/incorrectly/erroneously, refrain from,
        to know/learn/find [out] how/what, unable/impossible to, too small/few for""",
    "doubt": """
        unknown/uncertain/unclear/untested/unmeasured/unverified/unproven/undetermined/unknowable,
        differ/differs/vary/varies/deviate*/diverge*, be [quite/very/somewhat] different,
        better/worse/higher/lower/above/below/over/under or better/worse/higher/lower/above/below,
        be/do/perform/score [much/somewhat/slightly/far] worse/lower/better/higher, or may/might not,
        either side/way/direction, open/separate/different/another question/matter/story,
        anyone/anybody 's guess, remains/yet to be, who knows, not [yet] known/measured/tested,
        not/isnt guaranteed/assured/promised, optimistic/overestimate*/overstate*/inflated/flatter*,
        pessimistic/underestimate*, [a] bit/little worse/lower/less""",
    "wrong": """
        is/was/be/'s [simply/just/plain] wrong/misleading/incorrect/false/unjustified/unsupported,
        is/was/be/'s a/an [common] mistake/overclaim/misreading/misconception/myth/overstatement,
        does not follow, doesnt follow, is/was not true/justified/supported, overclaims""",
    # Grammar
    "break": """
        ;/:/—, but/so/therefore/thus/hence/however/whereas/yet/consequently/accordingly, i e,
        meaning, as a result""",
    "opener": """
        although/though/while/whilst/because/since/if/unless/given/assuming/provided/barring,
        despite/having, even though/if, cos/cuz/bc""",
    "and": "and/or",
    "that": "that/which/who/where/when/what/how",
    "the": "the/our/my/this/these/those/their/your/its/his/her/'s",
    "a": "a/an/any/each/every/another/some",
    "preposition": "of/with/by/using/from/via/through/under/in/on/for/to/at/about/into/per/as",
    "it": "it",
    "person": "we/i/you/they/u",
    "is": "is/are/has/have/gets/get/does/do/gives/offers/predicts/provides/makes/yields/equals",
    "was": "was/were/had/got/gave/did/came/saw/took/went/ran",
    "filler": """
        be/been/being/also/then/still/just/only/really/probably/likely/surely/now/very/keep,
        not only/just/merely/simply, no doubt/question, without [a] doubt/question, or so,
        no/not more/less/worse/fewer/lower/higher than, no reason to doubt, so far, so called""",
}
