<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="tensorbench" rng-seed="1" xml-format-version="3" tensorbench-version="1.0.0" label="fixture">
  <TestCase name="add/f32/64x64/matrix" tags="[library:eigen][add][f32][matrix][threads:2]">
    <BenchmarkResults name="add/f32/64x64/matrix" samples="80" resamples="0" rounds="2" iterations="54">
      <mean value="669.5426789215687" lowerBound="444.2459419065682" upperBound="894.8394159365693" ci="0.95" />
      <standardDeviation value="72.60082834851067" lowerBound="72.60082834851067" upperBound="72.60082834851067" ci="0" />
      <median value="656.2739016884531" lowerBound="487.57450697696055" upperBound="882.8608052299045" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="matmul/f32/64x64x64/matrix" tags="[library:eigen][matmul][f32][matrix][threads:2]">
    <BenchmarkResults name="matmul/f32/64x64x64/matrix" samples="80" resamples="0" rounds="2" iterations="3">
      <mean value="11385.629166666664" lowerBound="2125.224328296945" upperBound="20646.03400503639" ci="0.95" />
      <standardDeviation value="1634.794157263248" lowerBound="1634.794157263248" upperBound="1634.794157263248" ci="0" />
      <median value="10928.041666666668" lowerBound="4587.772954536201" upperBound="25910.077855670566" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="add/f32/64x64/tensor" tags="[library:eigen][add][f32][tensor][threads:2]">
    <BenchmarkResults name="add/f32/64x64/tensor" samples="80" resamples="0" rounds="2" iterations="44">
      <mean value="742.2498747727277" lowerBound="308.3049687386986" upperBound="1176.194780806756" ci="0.95" />
      <standardDeviation value="146.23712733112202" lowerBound="146.23712733112202" upperBound="146.23712733112202" ci="0" />
      <median value="701.6187952272728" lowerBound="325.6292853425426" upperBound="1506.2682185540968" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="matmul/f32/64x64x64/tensor" tags="[library:eigen][matmul][f32][tensor][threads:2]">
    <BenchmarkResults name="matmul/f32/64x64x64/tensor" samples="80" resamples="0" rounds="2" iterations="2">
      <mean value="17342.268041666666" lowerBound="0" upperBound="69451.8775253887" ci="0.95" />
      <standardDeviation value="4571.565985761895" lowerBound="4571.565985761895" upperBound="4571.565985761895" ci="0" />
      <median value="17045.051375" lowerBound="923.5764557306524" upperBound="298849.1112592701" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="add/f32/64x64/mat" tags="[library:armadillo][add][f32][mat][threads:2]">
    <BenchmarkResults name="add/f32/64x64/mat" samples="80" resamples="0" rounds="2" iterations="47">
      <mean value="625.5270622653314" lowerBound="548.1888348468428" upperBound="702.8652896838203" ci="0.95" />
      <standardDeviation value="119.36419883211562" lowerBound="119.36419883211562" upperBound="119.36419883211562" ci="0" />
      <median value="571.9297531289111" lowerBound="393.760100513996" upperBound="830.0032304160645" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="matmul/f32/64x64x64/mat" tags="[library:armadillo][matmul][f32][mat][threads:2]">
    <BenchmarkResults name="matmul/f32/64x64x64/mat" samples="80" resamples="0" rounds="2" iterations="2">
      <mean value="10470.36725000002" lowerBound="0" upperBound="33395.60067626646" ci="0.95" />
      <standardDeviation value="1869.618663820728" lowerBound="1869.618663820728" upperBound="1869.618663820728" ci="0" />
      <median value="10439.645375" lowerBound="1000.1287356975697" upperBound="105392.10528309466" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="add/f32/64x64/clblast" tags="[library:opencl][add][f32][clblast][threads:2]">
    <BenchmarkResults name="add/f32/64x64/clblast" samples="75" resamples="0" rounds="2" iterations="1">
      <mean value="59758.71306666672" lowerBound="0" upperBound="154894.10467255296" ci="0.95" />
      <standardDeviation value="26192.85723370179" lowerBound="26192.85723370179" upperBound="26192.85723370179" ci="0" />
      <median value="53802.373999999996" lowerBound="1088.3007054005125" upperBound="2429233.4091066727" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="matmul/f32/64x64x64/clblast" tags="[library:opencl][matmul][f32][clblast][threads:2]">
    <BenchmarkResults name="matmul/f32/64x64x64/clblast" samples="49" resamples="0" rounds="2" iterations="1">
      <mean value="126068.25510204087" lowerBound="0" upperBound="438698.9970718068" ci="0.95" />
      <standardDeviation value="28330.668787248957" lowerBound="28330.668787248957" upperBound="28330.668787248957" ci="0" />
      <median value="127285.374" lowerBound="13825.088234747407" upperBound="1137301.9305562885" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="add/f32/64x64/kernel" tags="[library:opencl][add][f32][kernel][threads:2]">
    <BenchmarkResults name="add/f32/64x64/kernel" samples="80" resamples="0" rounds="2" iterations="1">
      <mean value="37515.38650000006" lowerBound="31008.875769030477" upperBound="44021.89723096957" ci="0.95" />
      <standardDeviation value="12210.695645972504" lowerBound="12210.695645972504" upperBound="12210.695645972504" ci="0" />
      <median value="37291.373999999996" lowerBound="31958.4975786173" upperBound="43507.72894666971" ci="0.95" />
    </BenchmarkResults>
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="matmul/f32/64x64x64/kernel" tags="[library:opencl][matmul][f32][kernel][threads:2][status:unsupported]">
    <Skip>left to the clblast variant</Skip>
    <OverallResult success="true" skips="1" />
  </TestCase>
  <TestCase name="calls/sin/two_pi/32x1024/vendor" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="sin" implementation="vendor" range="two_pi" n="1024" threads="32" cycles="89.67829953913102" min="83.97320106907895" max="157.09038856907895" stddev="9.667941061189456" iterations="28" timePerIteration="1500432.7142857143" maxUlp="1.35498046875" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/sin/two_pi/32x1024/portable" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="sin" implementation="portable" range="two_pi" n="1024" threads="32" cycles="34.021204447540256" min="32.065614720394734" max="83.96014597039473" stddev="5.663322676409576" iterations="28" timePerIteration="762806.8214285715" maxUlp="1.35498046875" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/sinf/two_pi/32x1024/vendor" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="sinf" implementation="vendor" range="two_pi" n="1024" threads="32" cycles="112.06810651506699" min="106.95350138346355" max="189.32947794596353" stddev="9.94683241357624" iterations="28" timePerIteration="1791840.25" maxUlp="1.5210505589984677" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/sinf/two_pi/32x1024/fast" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="sinf" implementation="fast" range="two_pi" n="1024" threads="32" cycles="47.54088938055067" min="45.09982754321808" max="105.82346035571808" stddev="7.125253441458906" iterations="28" timePerIteration="931080.5357142857" maxUlp="1.589795852522002" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/sinf/two_pi/32x1024/portable" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="sinf" implementation="portable" range="two_pi" n="1024" threads="32" cycles="25.950097079300768" min="24.583689371744796" max="69.4206034342448" stddev="4.792295222169226" iterations="28" timePerIteration="639768.8928571428" maxUlp="1.4250947354003074" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/atan2/two_pi/32x1024/vendor" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="atan2" implementation="vendor" range="two_pi" n="1024" threads="32" cycles="207.34948368710224" min="199.72499376662233" max="282.93788439162233" stddev="11.99945773102246" iterations="28" timePerIteration="3080846.6428571427" maxUlp="0.814453125" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/atan2/two_pi/32x1024/portable" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="atan2" implementation="portable" range="two_pi" n="1024" threads="32" cycles="55.97204932497257" min="52.398766447368416" max="129.17708675986842" stddev="9.532003185078477" iterations="28" timePerIteration="1051438.2857142857" maxUlp="1.4384765625" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <TestCase name="calls/isalnum/lowercase/32x1/portable" tags="[library:opencl][calls]">
    <CallResults device="pthread-haswell-AMD EPYC" function="isalnum" implementation="portable" range="lowercase" n="1" threads="32" cycles="2.735083394291962" min="0" max="96.61978371112608" stddev="9.666035579558452" iterations="7168" timePerIteration="2334.83984375" clock="__builtin_readcyclecounter (reference cycles)" />
    <OverallResult success="true" skips="0" />
  </TestCase>
  <OverallResults successes="17" failures="0" expectedFailures="0" skips="1" />
  <OverallResultsCases successes="17" failures="0" expectedFailures="0" skips="1" />
</Catch2TestRun>
