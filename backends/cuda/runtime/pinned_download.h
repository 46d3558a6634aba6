// Brings pixels to the host on a stream of its own, so that the copy overlaps the kernels of the default stream.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <utility>

namespace wfrt {

class PinnedDownload {
 public:
  PinnedDownload() = default;
  PinnedDownload(const PinnedDownload&) = delete;
  ~PinnedDownload() {
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
    if (ready_ != nullptr) cudaEventDestroy(ready_);
    if (host_ != nullptr) cudaFreeHost(host_);
  }

  // The copy starts once the default stream has done the work that it has now.
  cudaError_t start(const void* from, std::size_t bytes) {
    cudaError_t status = prepare(bytes);
    if (status == cudaSuccess) status = cudaEventRecord(ready_);
    if (status == cudaSuccess) status = cudaStreamWaitEvent(stream_, ready_);
    return status == cudaSuccess ? cudaMemcpyAsync(host_, from, bytes, cudaMemcpyDeviceToHost, stream_) : status;
  }
  cudaError_t wait() const { return cudaStreamSynchronize(stream_); }
  const void* data() const { return host_; }

 private:
  // Pinning is slow, so the memory is kept for later batches and frames.
  cudaError_t prepare(std::size_t bytes) {
    cudaError_t status = cudaSuccess;
    if (stream_ == nullptr) status = cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking);
    if (status == cudaSuccess && ready_ == nullptr) status = cudaEventCreateWithFlags(&ready_, cudaEventDisableTiming);
    if (status != cudaSuccess || bytes <= capacity_) return status;
    if (host_ != nullptr) cudaFreeHost(std::exchange(host_, nullptr));
    status = cudaMallocHost(&host_, bytes);
    capacity_ = status == cudaSuccess ? bytes : 0;
    return status;
  }

  cudaStream_t stream_ = nullptr;
  cudaEvent_t ready_ = nullptr;
  void* host_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace wfrt
