wfrt_layer(wavefront USES core SOURCES
  accel/any_tracer.cpp
  accel/builders/accelerator.cpp
  accel/builders/host_device.cpp
  accel/photon_tree.cpp
  accel/traversal_stats.cpp
  integrator/batch_renderer.cpp
  integrator/integrator.cpp
  integrator/irradiance_prepass.cpp
  integrator/irradiance_fit.cpp
  integrator/occlusion_prepass.cpp
  integrator/photon_prepass.cpp
  integrator/worker.cpp
  light_plan.cpp
  photon_plan.cpp
  plan.cpp
  stats.cpp)
